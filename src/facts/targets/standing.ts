import { matchesName } from "../../base/glob.ts";
import type { JudgedTarget, Target, TargetPatterns } from "../../model/target.ts";

const PRODUCTION = ["prod", "production", "prd", "live"];
const NEGATIONS = ["non", "pre", "not", "no"];

/** `prod1`, `db.prod.example.com` and `ProdStack`, but not `product`, `nonprod` or `pre-prod`. */
function saysProduction(name: string): boolean {
  const parts = name.split(/[^a-zA-Z]+|(?<=[a-z])(?=[A-Z])/).map((part) => part.toLowerCase());
  return parts.some((part, at) => PRODUCTION.includes(part) && !NEGATIONS.includes(parts[at - 1] ?? ""));
}

const isListed = (patterns: readonly string[], name: string) =>
  patterns.some((pattern) => matchesName(pattern.toLowerCase(), name.toLowerCase()));

/** Production wins a tie. A name that the policy lists as disposable no longer says production itself. */
export function standingOf(
  { name, aliases, isThrowaway }: Target,
  { production, disposable }: TargetPatterns,
): JudgedTarget["standing"] {
  if ([name, ...aliases].some((each) => isListed(production, each))) return "production";
  // `eu/prod-copy` may be listed as a whole, though none of its parts is.
  const isListedWhole = isListed(disposable, name);
  if (isListedWhole && saysProduction(name)) return "disposable";
  const unlisted = aliases.filter((each) => !isListed(disposable, each));
  if (unlisted.some(saysProduction)) return "production";
  const hasListedAlias = unlisted.length < aliases.length;
  return isThrowaway || isListedWhole || hasListedAlias ? "disposable" : "other";
}
