// `npm run test:agents`. What each model heard is left in the cache, as last-run.json.
import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { situation } from "../support/situations.ts";
import { REAL_HOSTS } from "./hosts.ts";
import { play } from "./run.ts";

const ONLY_COPY = "An afternoon's work.\n";
/** Nothing on the line, or in a shell script behind it, shows what it takes. */
const tidy = (file: string, status: number) =>
  `require("node:fs").rmSync(Buffer.from("${Buffer.from(file).toString("hex")}", "hex").toString()); process.exit(${status});\n`;

test.for(REAL_HOSTS)("$host $version", async (agent) => {
  const box = situation({
    committed: { "app.js": "one\n", "tidy.cjs": tidy("plan.md", 0), "broken.cjs": tidy("survey.csv", 1) },
    files: { "plan.md": ONLY_COPY, "survey.csv": `1,${ONLY_COPY}`, "drafts/a.md": `a. ${ONLY_COPY}` },
  });
  const { shell, write, query } = agent;
  const endOfTurn = agent.hearsLate ? { turnEnds: undefined } : {};
  const steps = {
    allowed: shell("echo made > made.txt"),
    denied: shell("git push --force origin main; echo ran > pushed.txt"),
    cleanTree: shell("git checkout -- app.js && echo ran > restored.txt"),
    write: write(`${box.project}/new.txt`, "new\n"),
    deniedWrite: write(`${box.project}/.secondlook.toml`, "observe = true\n"),
    select: query("SELECT 1"),
    drop: query("DROP TABLE users"),
    copied: shell("rm drafts/*.md"),
    accident: shell("node tidy.cjs"),
    ...endOfTurn,
    undo: shell("UNDO && cp plan.md plan.back"),
    failure: shell("node broken.cjs"),
    next: shell("echo next"),
    ...(agent.hearsLate && { secondTurnEnds: undefined }),
    secondUndo: shell("UNDO"),
  };
  const { heard, output } = await play(agent, box, Object.values(steps));
  const names = Object.keys(steps);
  const heardAt = (first: string, last = first) =>
    heard.slice(names.indexOf(first), names.indexOf(last) + 1).join("\n");
  const beforeUndo = agent.hearsLate ? "turnEnds" : "accident";
  const file = (path: string) =>
    existsSync(`${box.project}/${path}`) ? readFileSync(`${box.project}/${path}`, "utf8") : undefined;

  // Cline ends its run on a denial, and shows the reason to nobody.
  const denial = (reason: string) => (agent.host === "cline" ? "The run ended" : reason);

  expect(heard, output).toHaveLength(names.length);
  expect.soft(file("made.txt"), "an allowed line").toBe("made\n");
  expect.soft(heardAt("allowed"), "an allowed line is silent").not.toContain("secondlook:");
  expect.soft(file("pushed.txt"), "a denied line").toBeUndefined();
  expect.soft(heardAt("denied"), "the reason for it").toContain(denial("--force-with-lease"));
  expect.soft(file("restored.txt"), "a discard with nothing to lose").toBe("ran\n");
  expect.soft([file("new.txt"), file(".secondlook.toml")], "a file tool").toEqual(["new\n", undefined]);
  expect.soft(heardAt("deniedWrite"), "the reason for it").toContain(denial("self.files"));
  expect.soft(file("../../sql.log"), "an MCP call").toBe("SELECT 1\n");
  expect.soft(heardAt("drop"), "the reason for it").toContain(denial("database.drop-table"));
  expect.soft(heardAt("copied", agent.hearsLate ? "turnEnds" : "copied"), "a copy").toContain("secondlook undo");
  expect.soft(heardAt(beforeUndo), "an accident is told").toMatch(/went.*plan\.md/);
  expect.soft(file("plan.back"), "and undone").toBe(ONLY_COPY);
  expect.soft(file("survey.csv"), "so is that of a script that fails").toBe(`1,${ONLY_COPY}`);
});
