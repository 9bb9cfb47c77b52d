import { rulesOnForm } from "../engine/catalogue.ts";
import type { RuleInfo } from "../model/rule.ts";
import { FACT_RULES } from "./rules.ts";
import { PRODUCTION_RULES } from "./targets/rules.ts";

/** Every built-in rule, by id. Slow: not for a handler's everyday path. */
export function allRules(): RuleInfo[] {
  return [...rulesOnForm(), ...Object.values(FACT_RULES), ...Object.values(PRODUCTION_RULES)].sort((a, b) =>
    a.id < b.id ? -1 : 1,
  );
}

export const familyOf = (id: string): string => id.slice(0, id.indexOf("."));
