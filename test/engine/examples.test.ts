import { describe, expect, it } from "vitest";
import { rulesOnForm } from "../../src/engine/catalogue.ts";
import { allRules } from "../../src/facts/catalogue.ts";
import { isStricter } from "../../src/model/finding.ts";
import { quote } from "../../src/syntax/shell/word.ts";
import { isWholeShellCommand, judgeLine, verdictOf } from "../support/judge-line.ts";

describe.each(rulesOnForm())("$id", (rule) => {
  it("flags its examples, bare and wrapped", () => {
    expect(rule.matches.length).toBeGreaterThan(0);
    for (const line of rule.matches) {
      const { findings, verdict } = judgeLine(line);
      expect
        .soft(
          findings.map((finding) => finding.rule),
          line,
        )
        .toContain(rule.id);
      expect.soft(verdict, line).toBe(rule.verdict);
      if (!isWholeShellCommand(line)) continue;
      for (const wrapped of [`sudo sh -c ${quote(line)}`, `true && ( ${line}\n)`]) {
        expect.soft(isStricter(verdict, verdictOf(wrapped)), wrapped).toBe(false);
      }
    }
  });

  it("leaves its near misses, and its examples as quoted text, alone", () => {
    const quoted = rule.matches.map((line) => `echo ${quote(line)}`);
    for (const line of [...(rule.ignores ?? []), ...quoted]) expect.soft(judgeLine(line).message, line).toBeUndefined();
  });

  it("has a well-formed id and a reason that fits the status bar", () => {
    expect(rule.id).toMatch(/^[a-z\d-]+\.[a-z\d-]+$/);
    expect(rule.reason).toMatch(/^[ -~]{10,59}$/);
  });
});

it("gives each rule an id of its own", () => {
  const ids = allRules().map((rule) => rule.id);
  expect(ids.filter((id, at) => ids.indexOf(id) !== at)).toEqual([]);
});
