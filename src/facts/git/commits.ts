import type { Listed } from "../loss.ts";
import { type Probe, textOf } from "../probe.ts";
import type { Repository } from "./repository.ts";

const MAX_COMMITS = 1000;

/** The commits that `revisions` select, newest first, each as its short id and subject. */
export function findCommits(probe: Probe, cwd: string, revisions: readonly string[]): Listed {
  const output = probe.git(cwd, ["rev-list", "--oneline", `--max-count=${MAX_COMMITS}`, ...revisions, "--"]);
  const names = output?.split("\n").slice(0, -1) ?? [];
  return { names, isPartial: names.length === MAX_COMMITS };
}

/** The messages of the stashes, newest first. */
export function findStashes(probe: Probe, { commonFolder }: Repository): string[] {
  const log = textOf(probe, `${commonFolder}/logs/refs/stash`).split("\n").slice(0, -1);
  return log.map((line) => line.slice(line.indexOf("\t") + 1)).reverse();
}
