import { from } from "../../base/paths.ts";
import type { Listed } from "../loss.ts";
import type { Probe } from "../probe.ts";

export interface DiskEntry {
  readonly path: string;
  /** A symlink to a folder is none. */
  readonly isFolder: boolean;
}

/** More than this cannot be copied, so counting on would change no verdict. */
export const MOST_FILES = 2000;
/** Of one folder. */
export const MOST_ENTRIES = 50_000;

export function entryAt(probe: Probe, path: string): DiskEntry | undefined {
  const stats = probe.stat(path);
  return stats && { path, isFolder: stats.isDirectory() };
}

/** What a folder holds, in the order of the names. */
export const entriesIn = (probe: Probe, folder: string): DiskEntry[] =>
  probe
    .list(folder, MOST_ENTRIES)
    .entries.map((entry) => ({ path: from(folder, entry.name), isFolder: entry.isDirectory() }))
    .sort((a, b) => (a.path < b.path ? -1 : 1));

/** Up to `most` of the files at and under some paths, nearest first. Symlinks count as files and are not followed. */
export function walk(
  probe: Probe,
  tops: readonly string[],
  most: number,
  skips?: (entry: DiskEntry) => boolean,
): Listed {
  const [files, folders] = [new Set<string>(), new Set<string>()];
  /** False when the walk has to stop. */
  function visit(entry: DiskEntry): boolean {
    if (files.has(entry.path) || folders.has(entry.path) || skips?.(entry)) return true;
    if (!entry.isFolder && files.size === most) return false;
    (entry.isFolder ? folders : files).add(entry.path);
    return true;
  }
  let goesOn = tops.flatMap((path) => entryAt(probe, path) ?? []).every(visit);
  for (const folder of folders) goesOn &&= !probe.isOutOfTime() && entriesIn(probe, folder).every(visit);
  return { names: [...files], isPartial: !goesOn };
}

export const bytesOf = (probe: Probe, files: readonly string[]): number =>
  files.reduce((sum, file) => sum + (probe.stat(file)?.size ?? 0), 0);
