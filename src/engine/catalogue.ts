import type { RuleInfo } from "../model/rule.ts";
import { allPrograms, rulesOf } from "../programs/look-up.ts";
import { EFFECT_RULES } from "./rules/index.ts";
import { LIMIT_RULE } from "./rules/limit.ts";
import { FILE_RULES } from "./rules/own-files.ts";

/** The rules that a line's form alone can break. Programs may share one. */
export function rulesOnForm(): RuleInfo[] {
  const onEffects = Object.values(EFFECT_RULES).flatMap((build): readonly RuleInfo[] => build());
  const all = [...allPrograms().flatMap(rulesOf), ...onEffects, ...FILE_RULES, LIMIT_RULE];
  return [...new Map(all.map((rule) => [`${rule.id} ${rule.reason}`, rule])).values()];
}
