import type { Listed } from "../loss.ts";
import type { Probe } from "../probe.ts";
import { mayHaveRef, type Repository } from "./repository.ts";

const MOST_COMMITS = 1000;

export const linesOf = (output: string | undefined): string[] => output?.split("\n").slice(0, -1) ?? [];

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
