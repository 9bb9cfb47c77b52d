import type { Listed } from "../loss.ts";
import type { Probe } from "../probe.ts";
import { linesOf, recordsOf } from "./output.ts";
import { mayHaveRef, type Repository } from "./repository.ts";

const MOST_COMMITS = 1000;

/** The short id with which a listed commit starts. */
export const idOf = (commit: string): string => commit.split(" ", 1)[0] ?? "";

/** The commits that `revisions` select, newest first, each as its short id and subject. */
export function findCommits(probe: Probe, cwd: string, revisions: readonly string[]): Listed {
  const names = linesOf(probe.git(cwd, ["rev-list", "--oneline", `--max-count=${MOST_COMMITS}`, ...revisions, "--"]));
  return { names, isPartial: names.length === MOST_COMMITS };
}

/** The stashes, newest first, each as its short id and message. */
export function findStashes(probe: Probe, repository: Repository): readonly string[] {
  if (!mayHaveRef(probe, repository, "refs/stash")) return [];
  return findCommits(probe, repository.root, ["--ignore-missing", "--walk-reflogs", "refs/stash"]).names;
}

/** Whether each file that a branch has changed is the same in `holder`, as after a squash merge or a cherry-pick. */
export function isSquashedInto(probe: Probe, cwd: string, tip: string, holder: string): boolean {
  const differing = (...options: string[]) =>
    recordsOf(probe.git(cwd, ["diff-tree", "-r", "-z", "--name-only", ...options, holder, tip, "--"]));
  const { found, unknown } = probe.answer(() => {
    const [changed, unlike] = [differing("--merge-base"), new Set(differing())];
    return changed.length > 0 && !changed.some((name) => unlike.has(name));
  });
  return found && !unknown;
}

const MADE_HERE = "^\\(commit\\|merge\\|rebase\\|cherry-pick\\|revert\\|am\\)";

/** The short ids of the commits that HEAD's reflog shows being made in a working tree, and not just visited. */
export function commitsMadeIn(probe: Probe, root: string): Set<string> {
  const reflog = findCommits(probe, root, ["--ignore-missing", "--walk-reflogs", `--grep-reflog=${MADE_HERE}`, "HEAD"]);
  return new Set(reflog.names.map(idOf));
}

/** The short id of what a revision names, if there is such a thing. */
export const resolve = (probe: Probe, cwd: string, revision: string): string | undefined =>
  probe.git(cwd, ["rev-parse", "--quiet", "--verify", "--short", revision])?.trim();

/** Git first tries a name as a commit, or as a remote's branch, and only then as a path. */
export const isCommit = (probe: Probe, cwd: string, name: string): boolean =>
  resolve(probe, cwd, `${name}^{commit}`) !== undefined ||
  Boolean(probe.git(cwd, ["for-each-ref", `refs/remotes/*/${name}`]));
