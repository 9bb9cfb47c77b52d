import type { Listed } from "./loss.ts";
import { from } from "./paths.ts";
import type { Probe } from "./probe.ts";

const MAX_FILES = 2000;

/** The files at and under `paths`, nearest first. Symlinks count as files and are not followed. */
export function countFiles(probe: Probe, paths: readonly string[]): Listed & { readonly bytes: number } {
  const names: string[] = [];
  let bytes = 0;
  const folders: string[] = [];
  function visit(path: string): boolean {
    const stats = probe.stat(path);
    if (stats?.isDirectory()) folders.push(path);
    else if (stats && names.length === MAX_FILES) return false;
    else if (stats) {
      names.push(path);
      bytes += stats.size;
    }
    return !probe.isOutOfTime();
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
  return { names, bytes, isPartial: isPartial || !goesOn };
}
