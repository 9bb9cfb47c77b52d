import { Command } from "commander";
import fc from "fast-check";
import { analyse } from "../src/engine/analyse.ts";
import { decide } from "../src/engine/decide.ts";
import { findRisks } from "../src/engine/find-risks.ts";
import { allRules } from "../src/facts/catalogue.ts";
import { redact } from "../src/guard/secrets/redact.ts";
import type { Language } from "../src/syntax/readers/action.ts";
import { readCode } from "../src/syntax/readers/read.ts";
import { shellSoup } from "../test/support/shell-soup.ts";

const { seconds, seed } = new Command("npm run fuzz --")
  .description("Feed the parsers generated text, which is only analysed, and stop at the first exception")
  .option("--seconds <count>", "how long to run", Number, 60)
  .option("--seed <number>", "to repeat a run", Number, Date.now())
  .parse()
  .opts<{ seconds: number; seed: number }>();

const LANGUAGES: Language[] = ["sql", "redis", "mongo", "python", "javascript", "ruby", "perl", "php", "lua", "awk"];

const example = fc.constantFrom(...allRules().flatMap((rule) => [...rule.matches, ...(rule.ignores ?? [])]));
const slice = fc.tuple(example, fc.nat(40), fc.nat(80)).map(([line, from, length]) => line.slice(from, from + length));
const text = fc.array(fc.oneof(example, slice, shellSoup, fc.string({ unit: "binary" })), { maxLength: 4 });

const risks = (line: string) => {
  const analysis = analyse(line, { cwd: "/home/dev/project", home: "/home/dev" });
  return { analysis, findings: findRisks(analysis, () => false) };
};

const result = fc.check(
  fc.property(text, (pieces) => {
    const line = pieces.join("");
    const { analysis, findings } = risks(line);
    decide(analysis, findings, (suggested) => risks(suggested.line).findings);
    for (const language of LANGUAGES) readCode(language, line);
    redact(line);
  }),
  { seed, numRuns: Number.MAX_SAFE_INTEGER, interruptAfterTimeLimit: seconds * 1000 },
);

console.log(`${result.numRuns} inputs from seed ${seed}`);
if (result.failed) {
  console.error(JSON.stringify(result.counterexample?.[0].join("")), result.errorInstance);
  process.exitCode = 1;
}
