import { chmodSync, lchownSync, lutimesSync, mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { attempt } from "../../base/attempt.ts";
import { namesIn, onDisk } from "../../base/os/file-names.ts";
import { isRunning } from "../../base/os/processes.ts";
import { foldersUpFrom, from, parentOf } from "../../base/paths.ts";
import { DAMAGED } from "./limits.ts";
import { copyContent, hashOf } from "./store/contents.ts";
import { type Entry, lookAt } from "./store/entry.ts";

// How one entry of a copy gets back onto the disk. undo.ts decides which, and keeps what they replace.

const SET_ID_BITS = 0o6000;
const DRAFT = /^\.secondlook-(\d+)\.draft$/;

/** The outermost thing above `path` that is no folder. A copy's paths had no link above them when it was made. */
export const obstacleAbove = (path: string): string | undefined =>
  [...foldersUpFrom(parentOf(path))].reverse().find((folder) => lookAt(folder)?.isDirectory() === false);

const tryToGiveOwner = (path: string, { uid, gid }: Entry) => attempt(() => lchownSync(onDisk(path), uid, gid) ?? true);

export function setAttributes(path: string, entry: Entry): void {
  // Somebody else's program must not come back running as us.
  const mode = tryToGiveOwner(path, entry) ? entry.mode : entry.mode & ~SET_ID_BITS;
  if (entry.kind !== "link") chmodSync(onDisk(path), mode);
  // A number keeps more digits than a date, but Node takes a negative one for "now".
  lutimesSync(onDisk(path), new Date(), entry.mtimeMs < 0 ? new Date(entry.mtimeMs) : entry.mtimeMs / 1000);
}

/** Removes what an undo that was killed left in the folder. */
export function removeStaleDrafts(folder: string): void {
  for (const name of namesIn(folder)) {
    const pid = DRAFT.exec(name)?.[1];
    if (pid && !isRunning(Number(pid))) rmSync(onDisk(from(folder, name)), { force: true });
  }
}

/**
 * Makes the entry beside its path, calls `makeWay`, and renames it into place, so that the path never holds half a
 * file. A folder is private until `setAttributes` is called for it. `part` is the folder with the copy's contents.
 */
export function putBack(entry: Entry, part: string, makeWay: () => void): void {
  const folder = parentOf(entry.path);
  mkdirSync(onDisk(folder), { recursive: true });
  if (entry.kind === "folder") {
    makeWay();
    mkdirSync(onDisk(entry.path), 0o700);
    return;
  }
  const draft = from(folder, `.secondlook-${process.pid}.draft`);
  try {
    if (entry.kind === "link") symlinkSync(onDisk(entry.target), onDisk(draft));
    else {
      if (!lookAt(`${part}/${entry.hash}`)) throw new Error(DAMAGED);
      copyContent(`${part}/${entry.hash}`, draft);
      if (hashOf(draft) !== entry.hash) throw new Error(DAMAGED);
    }
    setAttributes(draft, entry);
    makeWay();
    renameSync(onDisk(draft), onDisk(entry.path));
  } finally {
    rmSync(onDisk(draft), { force: true });
  }
}

/** Gives what lies at `path` a free name beside it, and returns that. */
export function moveAside(path: string, number = 1): string {
  const aside = `${path}.before-undo${number > 1 ? `-${number}` : ""}`;
  if (lookAt(aside)) return moveAside(path, number + 1);
  renameSync(onDisk(path), onDisk(aside));
  return aside;
}
