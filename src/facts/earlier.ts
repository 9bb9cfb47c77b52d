import type { Analysis } from "../engine/analysis.ts";
import type { Invocation } from "../shell/invocation.ts";

// A look-up sees the machine as it is before the line starts. These tell when the line itself changes the answer.

const spelled = ({ program, args }: Invocation) => [program, ...args.slice(0, 8).map(({ text }) => text)].join(" ");

const follows =
  (pattern: RegExp) =>
  (invocation: Invocation, { invocations }: Analysis) => {
    const first = invocations.findIndex((each) => pattern.test(spelled(each)));
    return first >= 0 && first < invocations.indexOf(invocation);
  };

const followsGit = (command: RegExp) => follows(new RegExp(`^git (?:-[Cc] \\S+ )*(?:${command.source})(?: |$)`));

const followsCommit = followsGit(/commit/);
export const followsPush = followsGit(/push/);
export const followsMerge = followsGit(/pull|merge|rebase|cherry-pick/);
export const followsBranchMove = followsGit(/checkout|switch|pull|merge|rebase/);
export const followsNewRef = followsGit(/(?:branch|tag) \w\S*|tag -[as]\w*|checkout -b|switch (?:-c|--create)/);
export const followsUnmount = follows(/^(?:umount|swapoff|eject|udisksctl unmount)(?: |$)/);

/** All new files are staged or stashed. */
export const followsSaveOfNew = followsGit(
  /add (?:\.|-A|--all)|stash (?:.* )?(?:-[a-z]*[ua][a-z]*|--include-untracked|--all)/,
);

const followsAdd = followsGit(/add (?:\.|-[Au]|--all|--update)/);
const followsSaveOfAll = followsGit(
  /stash(?! list| show| pop| apply| drop| clear|.* -- )|commit (?:.* )?(?:-[a-z]*a[a-z]*|--all)/,
);

/** Unstaged edits are stashed or committed. A plain commit takes only what is staged. */
const followsSave = (invocation: Invocation, analysis: Analysis): boolean =>
  followsSaveOfAll(invocation, analysis) || (followsAdd(invocation, analysis) && followsCommit(invocation, analysis));

/** Of these kinds of edits, those that are still unsaved when the invocation starts. */
export function stillUnsaved(
  kinds: { staged: boolean; unstaged: boolean },
  invocation: Invocation,
  analysis: Analysis,
) {
  const areSaved = followsSave(invocation, analysis);
  return {
    staged: kinds.staged && !areSaved && !followsCommit(invocation, analysis),
    unstaged: kinds.unstaged && !areSaved,
  };
}
