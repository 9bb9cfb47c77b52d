import { analyse } from "../../engine/analyse.ts";
import type { Analysis } from "../../model/analysis.ts";
import type { Finding } from "../../model/finding.ts";
import { subcommand } from "../../programs/git/table.ts";
import { readCall } from "../../syntax/command.ts";
import { isInterrupted } from "./repository.ts";
import type { Site } from "./site.ts";

const countStashes = ({ invocations }: Analysis) =>
  invocations.filter((each) => readCall(subcommand("stash"), each)).length;

/**
 * Takes a suggestion off a finding if it would not help. Git refuses to stash in the middle of a merge. A second stash
 * is of no use, and one that is added in front of `git stash pop` would be the one that comes back.
 */
export function withoutUseless(finding: Finding, { analysis, probe, repository }: Site): Finding {
  if (!finding.suggestion || !finding.suggestsSameJob) return finding;
  const before = countStashes(analysis);
  const repeatsStash = before > 0 && countStashes(analyse(finding.suggestion, analysis)) > before;
  const isAboutEdits = finding.effect?.kind === "discard" && finding.effect.works.some(({ of }) => of === "edits");
  const isRefused = isAboutEdits && isInterrupted(probe, repository);
  return repeatsStash || isRefused ? { ...finding, suggestion: undefined } : finding;
}
