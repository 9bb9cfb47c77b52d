// Works out what an undo would put back, and what it would have to ask about. Nothing is written here.

import { attempt } from "../../base/attempt.ts";
import { groupBy } from "../../base/group-by.ts";
import { isAtOrInside } from "../../base/paths.ts";
import { LINES_START } from "./limits.ts";
import { obstacleAbove } from "./restore.ts";
import { holds, startOf } from "./store/contents.ts";
import { databaseOf, INDEX, journalsOf } from "./store/databases.ts";
import { type Entry, lookAt } from "./store/entry.ts";
import { partFolder } from "./store/layout.ts";
import type { Copy } from "./store/records.ts";

/** What is put back in one go: a file, a link, a folder, or a database with its journal. */
export interface Due {
  readonly path: string;
  readonly entries: readonly Entry[];
  /** The folder with their contents. */
  readonly part: string;
  readonly isDatabase: boolean;
  /** Journals that are not the copy's. SQLite would lay them over the restored database. */
  readonly strays: readonly string[];
  /** What is there now is not what the line left, and so may be later work. */
  readonly hasChangedSince: boolean;
}

/** An entry that cannot even be compared is tried all the same, so that the report gives the cause. */
export const isInPlace = (entry: Entry): boolean =>
  attempt(() => {
    const stats = obstacleAbove(entry.path) ? undefined : lookAt(entry.path);
    return stats && holds(entry.path, stats, entry);
  }) === true;

function hasChangedSince({ path, fate, left }: Pick<Entry, "path" | "fate" | "left">, copy: Copy): boolean {
  const stats = attempt(() => (obstacleAbove(path) ? undefined : lookAt(path)));
  if (!stats) return false;
  if (!fate) return stats.ctimeMs - copy.time > LINES_START;
  return left?.size !== stats.size || Math.abs(left.mtimeMs - stats.mtimeMs) >= 1;
}

const isSqlite = (entry: Entry, part: string) =>
  entry.kind === "file" &&
  attempt(() => startOf(`${part}/${entry.hash}`).toString("latin1", 0, 15)) === "SQLite format 3";

function dueOf(group: readonly Entry[], part: string, copy: Copy): Due[] {
  const misplaced = group.filter((entry) => !isInPlace(entry));
  const database = misplaced.length > 0 ? group.find((entry) => isSqlite(entry, part)) : undefined;
  if (!database) {
    const plain = { part, isDatabase: false, strays: [] };
    return misplaced.map((entry) => ({
      ...plain,
      path: entry.path,
      entries: [entry],
      hasChangedSince: hasChangedSince(entry, copy),
    }));
  }
  const { path } = database;
  const entries = misplaced.filter((entry) => entry.path !== path + INDEX);
  const isStray = (journal: string) => !group.some((entry) => entry.path === journal) && attempt(() => lookAt(journal));
  const strays = journalsOf(path).filter(isStray);
  const inTheWay = [...entries, ...strays.map((stray) => ({ path: stray }))];
  // A journal is of no use without its database.
  const isLaterWork = attempt(() => lookAt(path)) !== undefined && inTheWay.some((each) => hasChangedSince(each, copy));
  return entries.length > 0 ? [{ path, entries, part, isDatabase: true, strays, hasChangedSince: isLaterWork }] : [];
}

/** With `only`, just what lies at or below that path. */
export const findDue = (copy: Copy, only = "/"): Due[] =>
  copy.parts.flatMap(({ vault, entries }) => {
    const wanted = entries.filter(
      (entry) => !(entry.kind === "folder" && entry.isAbove) && isAtOrInside(databaseOf(entry.path), databaseOf(only)),
    );
    const groups = groupBy(wanted, ({ path }) => databaseOf(path)).values();
    return [...groups].flatMap((group) => dueOf(group, partFolder(vault, copy.id), copy));
  });
