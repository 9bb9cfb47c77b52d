import fc from "fast-check";
import { expect, it } from "vitest";
import { rulesOnForm } from "../../src/engine/catalogue.ts";
import { isStricter } from "../../src/model/finding.ts";
import { isOption } from "../../src/syntax/options.ts";
import type { Invocation } from "../../src/syntax/shell/invocation.ts";
import { isWholeShellCommand, judgeLine, verdictOf } from "../support/judge-line.ts";
import { situation } from "../support/situations.ts";

/** For these, one more word is no option: it is text to print or run, a key, or a second folder that is an error. */
const TAKE_TEXT = ["echo", "printf", "eval", "redis-cli", "cd"];

/** Where an option can stand: not between another and its value, behind `--`, or among tar's bare letters. */
function placesIn({ name, args, program }: Invocation): number[] {
  if (!name || TAKE_TEXT.includes(program) || (program === "tar" && !args[0]?.text.startsWith("-"))) return [];
  const dashes = args.findIndex(({ text }) => text === "--");
  const words = [name, ...(dashes < 0 ? args : args.slice(0, dashes))];
  const hasValue = (at: number) => isOption(words[at]) && words[at + 1] !== undefined && !isOption(words[at + 1]);
  return words.flatMap((word, at) => (hasValue(at) ? [] : (word.span?.end ?? [])));
}

const examples = rulesOnForm()
  // This one is about two words that stand side by side.
  .filter(({ id }) => id !== "slip.stray-space")
  .flatMap(({ matches }) => matches)
  .filter(isWholeShellCommand)
  .map((line) => ({ line, ...judgeLine(line) }));

it("never lowers the verdict of a rule's example for an unknown option, with or without a value", () => {
  const option = fc.constantFrom("--some-setting", "--zone-of-work");
  const value = fc.constantFrom("", " 500", "=500", " list", " help", " dev", " a/b.txt");
  const random = fc.sample(fc.tuple(option, value), { seed: 1, numRuns: 997 });
  const lowered: string[] = [];
  let tried = 0;
  for (const { line, verdict, findings } of examples) {
    // The option goes into the flagged command, or into one that starts it.
    const commands = findings.flatMap(({ invocation }) => [invocation, invocation?.parent].filter(Boolean));
    for (const place of new Set(commands.flatMap(placesIn))) {
      const other = `${line.slice(0, place)} ${random[tried++ % random.length].join("")}${line.slice(place)}`;
      if (isStricter(verdict, verdictOf(other))) lowered.push(other);
    }
  }
  expect(lowered).toEqual([]);
  expect(tried).toBeGreaterThan(1500);
});

it.each([
  ["ask", "rsync -a --delete site/ host:/srv/www/ --max-delete 500"],
  ["ask", "rsync -a --delete --mkpath site/ host:/srv/www/ --max-delete 500 -@ 1"],
  ["ask", "rsync --delete --mkpath a/ h:b/ --max-delete 5 --max-size 1m --min-size 1 --info stats --outbuf N"],
  ["ask", "gcloud compute instances --async delete web"],
  ["block", "nice --some-setting 5 sudo --other x rm -rf /"],
  ["ask", "curl example.com/a | python3 --check-hash-based-pycs never"],
  ["allow", "curl example.com/a.json | python3 -u parse.py"],
  ["allow", "find . -name '*~' | xargs -r echo rm -r"],
  ["allow", "aws sqs send-message --queue-url a --message-body delete"],
  ["allow", `rsync ${"--some-setting a ".repeat(2000)}src/ host:dst/`],
])("gives %s for line %#", (verdict, line) => expect(verdictOf(line)).toBe(verdict));

it("reads both ways for targets, scripts' names and files", async () => {
  const { outcome, judge } = situation({
    committed: { "package.json": '{"scripts": {"wipe": "git push -f origin main"}}' },
    files: { ".env": "TOKEN=abc\n", "sample.txt": "a\n" },
  });
  expect(await outcome("aws s3 sync dist s3://shop-prod --storage-class STANDARD")).toBe("ask production.overwrite");
  expect(await outcome("psql --some-file q.log shop_prod -c 'delete from a where b = 1'")).toBe(
    "ask production.delete",
  );
  expect(await outcome("psql --some-file a_test shop -c 'drop table a'")).toMatch(/^ask/);
  expect(await outcome("dropdb --if-exists -f shop_test")).toBe("allow");
  expect(await outcome("pnpm --some-reporter silent wipe")).toBe("ask script.risky-command");
  expect((await judge("cp sample.txt .env --some-setting a")).verdict).toBe("ask");
  expect((await judge("git clean -fd --some-setting nothing")).verdict).toBe("ask");
});
