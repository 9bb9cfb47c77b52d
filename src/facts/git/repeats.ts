import type { Analysis } from "../../engine/analysis.ts";
import type { Finding } from "../../engine/finding.ts";

const SAFE_STEPS = [/ stash(?! drop| clear)\b/g, / (?:--dry-run|clean -[a-z]*n[a-z]*|push -n)\b/g];

/**
 * A suggestion swaps one command for a stash or a dry run. Where the line has such a step already, a second is no use,
 * and a stash that is added in front of `git stash pop` would be the one that comes back.
 */
export function withoutRepeat(finding: Finding, { line }: Analysis): Finding {
  const repeats = SAFE_STEPS.some((step) => {
    const before = line.match(step)?.length ?? 0;
    return before > 0 && (finding.suggestion?.match(step)?.length ?? 0) > before;
  });
  return repeats ? { ...finding, suggestion: undefined } : finding;
}
