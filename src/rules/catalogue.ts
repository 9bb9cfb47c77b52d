import { FACT_RULES } from "../facts/rules.ts";
import { GROUPS } from "./groups.ts";
import { LIMIT_RULE } from "./limit.ts";
import { rulesOf } from "./match.ts";
import type { RuleInfo } from "./rule.ts";
import { FILE_RULES } from "./self/files.ts";

/** Every built-in rule, by id. Slow: not for a handler's everyday path. */
export function allRules(): RuleInfo[] {
  return [...GROUPS.flatMap(rulesOf), ...FILE_RULES, LIMIT_RULE, ...Object.values(FACT_RULES)].sort((a, b) =>
    a.id < b.id ? -1 : 1,
  );
}

export const familyOf = (id: string): string => id.slice(0, id.indexOf("."));
