import { from } from "../base/paths.ts";
import type { Listed } from "./loss.ts";
import type { Probe } from "./probe.ts";

const MAX_FILES = 2000;

/** The files at and under `paths`, nearest first. Symlinks count as files and are not followed. */
export function countFiles(probe: Probe, paths: readonly string[]): Listed & { readonly bytes: number } {
  const names = new Set<string>();
  let bytes = 0;
  const folders = new Set<string>();
  /** False when the count has to stop. */
  function visit(path: string): boolean {
    const stats = probe.stat(path);
    if (!stats || names.has(path)) return !probe.isOutOfTime();
    if (stats.isDirectory()) folders.add(path);
    else if (names.size === MAX_FILES) return false;
    else {
      names.add(path);
      bytes += stats.size;
    }
    return true;
  }
  let goesOn = paths.every(visit);
  let isPartial = false;
  for (const folder of folders) {
    if (!goesOn) break;
    const listing = probe.list(folder, MAX_FILES);
    isPartial ||= listing.isPartial;
    goesOn = listing.entries
      .map(({ name }) => from(folder, name))
      .sort()
      .every(visit);
  }
  return { names: [...names], bytes, isPartial: isPartial || !goesOn };
}
