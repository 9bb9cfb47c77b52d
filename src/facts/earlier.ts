import type { Analysis } from "../model/analysis.ts";
import type { Invocation } from "../syntax/shell/invocation.ts";

// A look-up sees the machine as it is before the line starts. These tell when the line itself changes the answer.

export type Earlier = readonly Invocation[];

// Each look-up goes through them all. To forget a save that lies further back can only raise a verdict.
const MAX_EARLIER = 100;

export function commandsBefore(invocation: Invocation, { invocations }: Analysis): Earlier {
  const place = Math.max(invocations.indexOf(invocation), 0);
  return invocations.slice(Math.max(place - MAX_EARLIER, 0), place);
}

/** Its first words. Each stays one word, so that a commit message cannot pass for options. */
const spelled = ({ program, args }: Invocation) =>
  [program, ...args.slice(0, 10).map(({ text }) => text.slice(0, 40).replace(/\s/g, "_"))].join(" ");

const follows = (pattern: RegExp) => (earlier: Earlier) => earlier.some((each) => pattern.test(spelled(each)));

const followsGit = (command: RegExp) =>
  follows(new RegExp(`^git (?:-[Cc] \\S+ )*(?!.* --(?:dry-run|abort))(?:${command.source})(?: |$)`));

const followsCommit = followsGit(/commit/);
export const followsPush = followsGit(/push/);
export const followsMerge = followsGit(/pull|merge|rebase|cherry-pick/);
export const followsBranchMove = followsGit(/checkout|switch|pull|merge|rebase/);
export const followsNewRef = followsGit(
  /(?:branch|tag) (?:-[fasmc]+ |--force )*\w\S*|(?:checkout|switch) (?:.* )?(?:-[a-z]?[bBcC]|--create)/,
);
export const followsUnmount = follows(/^(?:umount|swapoff|eject|udisksctl unmount)(?: |$)/);

/** All new files are staged or stashed. */
export const followsSaveOfNew = followsGit(
  /add (?:\.|-A|--all)|stash (?:.* )?(?:-[a-z]*[ua][a-z]*|--include-untracked|--all)/,
);

const followsAddOfAll = followsGit(/add (?:\.|-[Au]|--all|--update)/);
const followsCommitOfAll = followsGit(/commit (?:.* )?(?:-[a-z]*a[a-z]*|--all)/);
/** With options and a message, but no paths. */
const followsStashOfAll = followsGit(/stash save|stash(?: push)?(?: (?:-[a-z]*m|--message) \S+| -\S+)*$/);

/** Of these kinds of edits, those that are still unsaved. A plain commit takes only what is staged. */
export function stillUnsaved(kinds: { staged: boolean; unstaged: boolean }, earlier: Earlier) {
  const isCommitted = followsCommit(earlier);
  const areAllSaved =
    followsStashOfAll(earlier) || followsCommitOfAll(earlier) || (isCommitted && followsAddOfAll(earlier));
  return { staged: kinds.staged && !areAllSaved && !isCommitted, unstaged: kinds.unstaged && !areAllSaved };
}
