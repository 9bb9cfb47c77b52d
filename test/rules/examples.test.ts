import { describe, expect, it } from "vitest";
import { isStricter } from "../../src/engine/finding.ts";
import { allRules } from "../../src/rules/catalogue.ts";
import { GROUPS } from "../../src/rules/groups.ts";
import { LIMIT_RULE } from "../../src/rules/limit.ts";
import { rulesOf } from "../../src/rules/match.ts";
import { quote } from "../../src/shell/word.ts";
import { isWholeShellCommand, judgeLine, verdictOf } from "../support/judge-line.ts";

describe.each([...GROUPS.flatMap(rulesOf), LIMIT_RULE])("$id", (rule) => {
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

it("triggers each group by exactly what its rules are on", () => {
  for (const group of GROUPS) {
    const needed = rulesOf(group).flatMap(({ on }) =>
      typeof on === "string" ? `@${on}` : [on].flat().flatMap((command) => command.programs),
    );
    expect.soft(new Set(group.triggers.trim().split(/[\s|]+/))).toEqual(new Set(needed));
  }
});
