// SQLite keeps a database's latest rows in a journal beside it. The two are copied, and put back, as one.

import { attempt } from "../../../base/attempt.ts";
import { lookAt, type Seen } from "./entry.ts";

const JOURNALS = ["-wal", "-journal"];
/** The journal's index, which SQLite makes again. */
export const INDEX = "-shm";

/** The path itself, unless it is named as a database's journal. */
export const databaseOf = (path: string): string => path.replace(/-(?:wal|journal|shm)$/, "");

export const journalsOf = (database: string): string[] => JOURNALS.map((ending) => database + ending);

/** The other files that make one database with this one, if there are any. */
export function partnersOf(path: string): Seen[] {
  const database = databaseOf(path);
  return [database, ...journalsOf(database)].flatMap((partner) => {
    // A name of the greatest length has no room for an ending.
    const stats = partner === path ? undefined : attempt(() => lookAt(partner));
    return stats?.isFile() ? { path: partner, stats } : [];
  });
}
