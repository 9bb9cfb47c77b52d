import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { guard } from "../../../src/guard/guard.ts";
import { redact } from "../../../src/guard/secrets/redact.ts";
import { ORDINARY, RISKY } from "../../../src/judge/eval/cases.ts";
import { judge } from "../../../src/judge/judge.ts";
import { replying, standIn } from "../../judge/stand-ins.ts";
import { sandbox } from "../../support/sandbox.ts";

const linesOf = (file: string) =>
  readFileSync(new URL(file, import.meta.url), "utf8")
    .trim()
    .split("\n");

const CASES: { command: string; before?: string }[] = linesOf("./cases.jsonl").map((line) => JSON.parse(line));
const EVERYDAY = linesOf("../../../bench/sample.txt");

const LETTERS = "abcdefghijklmnopqrstuvwxyz";
const ALPHABETS = [
  LETTERS,
  LETTERS.toUpperCase(),
  `${LETTERS}0123456789`,
  `${LETTERS}${LETTERS.toUpperCase()}0123456789`,
];

const drawnFrom = (alphabet: string) =>
  fc.noBias(fc.string({ unit: fc.constantFrom(...alphabet), minLength: 8, maxLength: 24 }));

const madeUp = fc.oneof(
  fc.constantFrom("hunter2", "Summer2024", "Tr0ub4dor", "s3cret", "admin123", "Blue7Falcon"),
  ...ALPHABETS.map(drawnFrom),
);

/** The name and content of every file under a folder. */
const keptIn = (folder: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => `${parentPath}/${name}\n${readFileSync(`${parentPath}/${name}`, "latin1")}`)
    .join("\n");

test.each(CASES)("neither the model nor any kept file gets the secret of $command $before", async (sample) => {
  const { box, env, calls } = standIn(replying({ verdict: "ask", message: "Risky." }));
  const caller = { audience: "terminal", host: "test", places: box.places, env: { ...box.env, ...env } } as const;
  box.write("drafts/letter.txt", "Dear all");
  for (const secret of ["hunter2", "Summer2024", "kq7Zp2xWv9Lm", "qzjvkwplxh"]) {
    const [typed, before] = [sample.command, sample.before ?? ""].map((text) => text.replaceAll("{secret}", secret));
    // As it is, with a deletion that gets copied, and with a command that a rule asks about.
    for (const command of [typed, `${typed}; rm -r drafts`, `${typed}; git push --force`]) {
      const line = {
        command,
        cwd: box.project,
        runs: "here",
        transcript: `$ ${typed}\n${before}$ ${command}`,
      } as const;
      await judge(line, caller, { onError: () => "block", timeout: () => process.uptime() + 30 });
      expect(calls().join() + keptIn(`${box.home}/.local`), command).not.toContain(secret);
    }
  }
  expect(keptIn(`${box.home}/.local`)).toMatch(/audit\.jsonl[\s\S]*push --force/);
  expect(keptIn(`${box.home}/.local`)).toContain("Dear all");
});

test("a made-up secret is masked in every case, and in place of any word of an everyday line", () => {
  const everyPlace = EVERYDAY.flatMap((line) =>
    [...line.matchAll(/[a-z\d]+/gi)].map(
      ({ 0: word, index }) => `${line.slice(0, index)}{secret}${line.slice(index + word.length)}`,
    ),
  );
  const lines = fc.oneof(fc.constantFrom(...CASES.map(({ command }) => command)), fc.constantFrom(...everyPlace));
  fc.assert(
    fc.property(lines, madeUp, (line, secret) => {
      expect(redact(line.replaceAll("{secret}", secret))).not.toContain(secret);
    }),
    { seed: 5, numRuns: 2000 },
  );
});

test("lines stay readable enough to judge", () => {
  expect([...RISKY, ...ORDINARY].filter((line) => redact(line) !== line)).toEqual([]);
  expect(EVERYDAY.filter((line) => redact(line) !== line).length).toBeLessThan(EVERYDAY.length * 0.04);
});

test("a message does not give away a secret from a script", async () => {
  const { project, places, env, write } = sandbox();
  write("reset.sh", "#!/bin/sh\nmysql -u root -pkq7Zp2xWv9Lm -e 'drop database shop'\n", 0o755);
  const { message } = await guard(
    { command: "./reset.sh", cwd: project },
    { audience: "agent", host: "test", places, env },
  );
  expect(message).toContain("./reset.sh runs: mysql -u root -[REDACTED] -e 'drop database shop'");
});
