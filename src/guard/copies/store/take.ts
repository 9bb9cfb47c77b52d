// From files on the disk to entries whose content is kept. Copies and checkpoints both go through here.

import { foldersUpFrom, parentOf } from "../../../base/paths.ts";
import { NoCopy, SECRET } from "../limits.ts";
import { storeContent, targetOf } from "./contents.ts";
import { attributesOf, type Entry, isAsSeen, isSettled, lookAt, type Seen, stampOf } from "./entry.ts";

const MOST_ATTEMPTS = 3;

function takeOne(seen: Seen, folder: string): Entry {
  const { path, stats } = seen;
  if (stats.isDirectory()) return { kind: "folder", ...attributesOf(seen) };
  const attributes = { ...attributesOf(seen), stamp: isSettled(stats) ? stampOf(stats) : undefined };
  if (stats.isSymbolicLink()) return { kind: "link", ...attributes, target: targetOf(path) };
  const hash = storeContent(seen, folder);
  if (!hash) throw new NoCopy(SECRET);
  return { kind: "file", ...attributes, size: stats.size, hash };
}

/** Keeps one file, or a database's files, as they were at one moment. Throws if that cannot be done. */
export function takeTogether(group: readonly Seen[], folder: string, attempt = 1): Entry[] {
  const entries = group.map((seen) => takeOne(seen, folder));
  if (group.every((seen) => !seen.stats.isFile() || isAsSeen(seen))) return entries;
  if (attempt === MOST_ATTEMPTS) throw new NoCopy("a file kept changing");
  const changed = group.flatMap(({ path }) => {
    const stats = lookAt(path);
    return stats?.isFile() ? { path, stats } : [];
  });
  return takeTogether(changed, folder, attempt + 1);
}

export function pathsAbove(entries: readonly { path: string }[]): Set<string> {
  const parents = new Set(entries.map(({ path }) => parentOf(path)));
  return new Set([...parents].flatMap((parent) => [...foldersUpFrom(parent)]));
}

/** The folders that hold some entries, and are not among them. */
export function foldersAbove(entries: readonly { path: string }[]): Entry[] {
  const above = pathsAbove(entries);
  for (const { path } of entries) above.delete(path);
  return [...above].flatMap((path) => {
    const stats = lookAt(path);
    return stats?.isDirectory() ? { kind: "folder", ...attributesOf({ path, stats }), isAbove: true } : [];
  });
}
