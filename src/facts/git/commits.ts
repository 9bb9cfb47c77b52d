import type { Listed } from "../loss.ts";
import type { Probe } from "../probe.ts";

const MAX_COMMITS = 1000;

/** The commits that `revisions` select, newest first, each as its short id and subject. */
export function findCommits(probe: Probe, cwd: string, revisions: readonly string[]): Listed {
  const output = probe.git(cwd, ["rev-list", "--oneline", `--max-count=${MAX_COMMITS}`, ...revisions, "--"]);
  const names = output?.split("\n").slice(0, -1) ?? [];
  return { names, isPartial: names.length === MAX_COMMITS };
}
