import { lstatSync, type Stats } from "node:fs";
import { onDisk } from "../../../base/os/file-names.ts";
import { errorCode } from "../../../base/os/files.ts";

/** What a line left at a path. Null if it left nothing. */
export type Left = { readonly size: number; readonly mtimeMs: number } | null;

interface Attributes {
  /** Absolute. See base/os/file-names.ts. */
  readonly path: string;
  readonly mode: number;
  readonly uid: number;
  readonly gid: number;
  readonly mtimeMs: number;
  /** See `stampOf`. Absent if only the content can show that the file is unchanged. */
  readonly stamp?: string | undefined;
  /**
   * Set once it is seen to have gone or changed. `lost`: the line took it. `changed`: the line edited or renamed it, or
   * had made it. `meanwhile`: it may as well have been somebody else.
   */
  readonly fate?: "lost" | "changed" | "meanwhile" | undefined;
  /** Absent if what is there now may be later work. */
  readonly left?: Left | undefined;
}

/** One line of a copy's listing. A folder comes before what is in it. */
export type Entry = Attributes &
  (
    | { readonly kind: "file"; readonly size: number; readonly hash: string }
    | { readonly kind: "link"; readonly target: string }
    /** One that `isAbove` the copied files is listed only for its mode, in case it has to be made again. */
    | { readonly kind: "folder"; readonly isAbove?: boolean }
  );

/** A file, link or folder as it was seen on the disk. */
export interface Seen {
  readonly path: string;
  readonly stats: Stats;
  /** It has been searched for secrets, which takes longer than copying it. */
  readonly isNoSecret?: boolean;
}

export const attributesOf = ({ path, stats: { mode, uid, gid, mtimeMs } }: Seen): Attributes => ({
  path,
  mode: mode & 0o7777,
  uid,
  gid,
  mtimeMs,
});

/** Does not follow a link. Undefined if nothing is there. */
export function lookAt(path: string): Stats | undefined {
  try {
    return lstatSync(onDisk(path), { throwIfNoEntry: false });
  } catch (error) {
    if (errorCode(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

/** Any write moves a file's change time, which no program can set back. */
export const stampOf = ({ ino, size, ctimeMs }: Stats): string => `${ino} ${size} ${Math.round(ctimeMs)}`;

/** Change times move in ticks, on some filesystems of two seconds. A second write in the same tick would not show. */
export const isSettled = ({ ctimeMs }: Stats): boolean => Date.now() - ctimeMs > (ctimeMs % 1000 === 0 ? 2000 : 20);

export function isAsSeen({ path, stats }: Seen): boolean {
  const now = lookAt(path);
  return now !== undefined && stampOf(now) === stampOf(stats);
}

export const byPath = (a: { path: string }, b: { path: string }): number => (a.path < b.path ? -1 : 1);

export const filesAmong = (entries: readonly Entry[]): Entry[] => entries.filter(({ kind }) => kind !== "folder");

export const sizeOf = (entries: readonly Entry[]): number =>
  entries.reduce((sum, entry) => sum + (entry.kind === "file" ? entry.size : 0), 0);
