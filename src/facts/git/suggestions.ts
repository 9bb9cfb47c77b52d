import type { Finding } from "../../model/finding.ts";
import type { Site } from "./site.ts";

const SAFE_STEPS = [/ stash(?! drop| clear)\b/g, / (?:--dry-run|clean -[a-z]*n[a-z]*|push -n)\b/g];

/**
 * A suggestion swaps one command for a stash or a dry run. Where the line has such a step already, a second is no use,
 * and a stash that is added in front of `git stash pop` would be the one that comes back.
 */
const repeatsStep = (suggestion: string, line: string) =>
  SAFE_STEPS.some((step) => {
    const before = line.match(step)?.length ?? 0;
    return before > 0 && (suggestion.match(step)?.length ?? 0) > before;
  });

/** Git refuses to stash, or to reset with --keep, in the middle of a merge. */
const isRefused = (suggestion: string, { probe, repository }: Site) =>
  / (?:stash(?! list| show)|reset --keep)\b/.test(suggestion) && probe.stat(`${repository.gitFolder}/MERGE_HEAD`);

/** Takes a suggestion off a finding if it would not help. */
export function withoutUseless(finding: Finding, line: string, site: Site | undefined): Finding {
  const { suggestion } = finding;
  const isUseless = suggestion && (repeatsStep(suggestion, line) || (site && isRefused(suggestion, site)));
  return isUseless ? { ...finding, suggestion: undefined } : finding;
}
