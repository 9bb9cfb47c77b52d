import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, it } from "vitest";
import { allRules } from "../../src/facts/catalogue.ts";
import { isStricter } from "../../src/model/finding.ts";
import { quote } from "../../src/syntax/shell/word.ts";
import { isWholeShellCommand, judgeLine, verdictOf } from "../support/judge-line.ts";
import { shellSoup } from "../support/shell-soup.ts";

const folder = new URL("../cases/", import.meta.url);
// The wrappers below are bash's, and zsh's own forms mean something else there.
const cases = readdirSync(folder)
  .filter((name) => name !== "zsh.jsonl" && name !== "losses.jsonl")
  .flatMap((name) => readFileSync(new URL(name, folder), "utf8").trim().split("\n"));
const lines = [...cases.map((line) => JSON.parse(line).command), ...allRules().flatMap((rule) => rule.matches)];
const flagged = lines.filter((line) => verdictOf(line) !== "allow");

const WRAPPERS = [
  (line) => `sh -c ${quote(line)}`,
  (line) => `sudo bash -lc ${quote(line)}`,
  (line) => `nohup timeout 5 env A=1 sh -c ${quote(line)}`,
  (line) => `eval ${quote(line)}`,
  (line) => `( ${line}\n)`,
  (line) => `make && { ${line}\n} || true`,
  (line) => `ls; ${line}`,
  (line) => `if true; then ${line}\nfi`,
  (line) => `echo "$( ${line}\n)"`,
];
const SEEDED = { seed: 1, numRuns: 3000 };

it("never lowers a verdict for being wrapped", () => {
  const wrappers = fc.array(fc.constantFrom(...WRAPPERS), { minLength: 1, maxLength: 3 });
  // A wrapper's own commands change what `$_` stands for.
  const wrappable = flagged.filter((line) => isWholeShellCommand(line) && !line.includes("$_"));
  const property = fc.property(fc.constantFrom(...wrappable), wrappers, (line, wraps) => {
    const wrapped = wraps.reduce((inner, wrap) => wrap(inner), line);
    expect(isStricter(verdictOf(line), verdictOf(wrapped)), wrapped).toBe(false);
  });
  fc.assert(property, SEEDED);
});

it("passes any text as a quoted argument of echo", () => {
  const text = fc.oneof(fc.constantFrom(...flagged), shellSoup);
  fc.assert(
    fc.property(text, (line) => verdictOf(`echo ${quote(line)}`) === "allow"),
    SEEDED,
  );
});

it("suggests only lines that are allowed, and have no new syntax error", () => {
  const outcomes = flagged.map((line) => judgeLine(line)).filter(({ suggestion }) => suggestion);
  expect(outcomes.length).toBeGreaterThan(100);
  for (const { suggestion, analysis: typed } of outcomes) {
    const { verdict, analysis } = judgeLine(suggestion);
    expect.soft(verdict, suggestion).toBe("allow");
    expect.soft(typed.errors, suggestion).toEqual(expect.arrayContaining(analysis.errors));
  }
});

it("has a verdict for any text", () => {
  const text = fc.oneof(shellSoup, fc.string({ unit: "binary" }));
  fc.assert(
    fc.property(text, (line) => ["allow", "ask", "block"].includes(verdictOf(line))),
    SEEDED,
  );
});
