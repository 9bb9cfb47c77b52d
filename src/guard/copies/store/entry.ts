import { lstatSync, type Stats } from "node:fs";
import { onDisk } from "../../../base/os/file-names.ts";
import { errorCode } from "../../../base/os/files.ts";

interface Attributes {
  /** Absolute. See base/os/file-names.ts. */
  readonly path: string;
  readonly mode: number;
  readonly uid: number;
  readonly gid: number;
  readonly mtimeMs: number;
}

/** One line of a copy's listing. A folder comes before what is in it. */
export type Entry = Attributes &
  (
    | { readonly kind: "file"; readonly size: number; readonly hash: string }
    | { readonly kind: "link"; readonly target: string }
    | { readonly kind: "folder" }
  );

/** A file, link or folder as it was seen on the disk. */
export interface Seen {
  readonly path: string;
  readonly stats: Stats;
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
export function isAsSeen({ path, stats }: Seen): boolean {
  const now = lookAt(path);
  return now?.ino === stats.ino && now.ctimeMs === stats.ctimeMs && now.size === stats.size;
}

export const filesAmong = (entries: readonly Entry[]): Entry[] => entries.filter(({ kind }) => kind !== "folder");

export const sizeOf = (entries: readonly Entry[]): number =>
  entries.reduce((sum, entry) => sum + (entry.kind === "file" ? entry.size : 0), 0);
