// The ways in which mirrors, and files in them, go.

import { rmSync } from "node:fs";
import { attempt } from "../../base/attempt.ts";
import { statIfPresent } from "../../base/os/files.ts";
import { basename } from "../../base/paths.ts";
import { DAY } from "../copies/limits.ts";
import { replaceJson } from "../state/files.ts";
import {
  currentOf,
  type Mirrored,
  mirrorsOf,
  prune,
  readSnapshot,
  snapshotFilesOf,
  unpin,
  withLock,
} from "./mirror.ts";

const [LARGEST_TOTAL, MOST_MIRRORS] = [500 * 2 ** 20, 50];
const LONGEST_WAIT = 2000;

export const bytesIn = (mirror: string): number =>
  (readSnapshot(currentOf(mirror))?.entries ?? []).reduce(
    (sum, each) => sum + (each.kind === "file" ? each.size : 0),
    0,
  );

/**
 * Removes the mirrors that have not been used for a day, and the least recently used of those past the limits. Gives the
 * time at which the next one expires.
 */
export function expireMirrors(store: string): number {
  const usedAt = (mirror: string) => attempt(() => statIfPresent(mirror))?.mtimeMs ?? 0;
  const mirrors = mirrorsOf(store).map((each) => ({ ...each, time: usedAt(each.mirror) }));
  let [room, nextExpiry] = [LARGEST_TOTAL, Number.POSITIVE_INFINITY];
  for (const [at, { known, mirror, time }] of mirrors.sort((a, b) => b.time - a.time).entries()) {
    room -= bytesIn(mirror);
    const isPinned = snapshotFilesOf(mirror).length > 1;
    const isSurplus = (room < 0 || at >= MOST_MIRRORS) && !isPinned;
    if (isSurplus || Math.abs(Date.now() - time) >= DAY) {
      for (const path of [mirror, known]) attempt(() => rmSync(path, { recursive: true, force: true }));
    } else nextExpiry = Math.min(nextExpiry, time + DAY);
  }
  return nextExpiry;
}

/** A killed process may have pinned a snapshot for a line that it never opened. */
export function removeStrayPins(store: string, isOpen: (id: string) => boolean): void {
  for (const { mirror } of mirrorsOf(store)) {
    const [, ...pins] = snapshotFilesOf(mirror);
    const isIdle = Date.now() - (statIfPresent(`${mirror}/lines`)?.mtimeMs ?? 0) > LONGEST_WAIT;
    for (const id of isIdle ? pins.map((pin) => basename(pin).slice(0, -".json".length)) : []) {
      if (!isOpen(id)) unpin(mirror, id);
    }
  }
}

export const mirroredIn = (store: string): Mirrored[] =>
  mirrorsOf(store).flatMap(({ mirror }) =>
    snapshotFilesOf(mirror).flatMap((path) => readSnapshot(path)?.entries ?? []),
  );

/** Takes files out of every snapshot. */
export function dropFromMirrors(store: string, goes: (entry: Mirrored) => boolean): void {
  for (const { mirror } of mirrorsOf(store)) {
    const drop = () => {
      for (const path of snapshotFilesOf(mirror)) {
        const snapshot = readSnapshot(path);
        if (snapshot?.entries.some(goes))
          replaceJson(path, { ...snapshot, entries: snapshot.entries.filter((each) => !goes(each)) });
      }
      prune(mirror);
      return true;
    };
    // What is meant to be gone must go, even at the cost of the whole mirror.
    if (!attempt(() => withLock(mirror, LONGEST_WAIT, drop))) rmSync(mirror, { recursive: true, force: true });
  }
}
