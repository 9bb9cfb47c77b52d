import type { RuleInfo } from "../../model/rule.ts";

export const LIMIT_RULE: RuleInfo = {
  id: "input.limit",
  verdict: "ask",
  reason: "Too large or too deeply nested to check in full.",
  advice: "Split it into smaller commands.",
  matches: [`echo ${"{a,b}".repeat(20)}`],
  ignores: ["echo {1..1000000}"],
};
