// What one call must tell the next about a tab. The note holds no typed text.

import type { Places } from "../../base/os/places.ts";
import { isFresh, readJson, removeStale, statePath, tryToRemove, writePrivate } from "../../guard/state/files.ts";

export interface TabNote {
  /** The size of the unfinished statement that the program now holds. Two, if that depends on the person's answer. */
  readonly open: readonly number[];
  /** What the person was asked about that statement: see answered.ts. */
  readonly asked: readonly string[];
  /** How many bytes the tab's shell will have read when it gets this very line. */
  readonly bytesRead?: readonly number[];
}

const SECONDS_KEPT = 3600;

/** `pid` is the tab's foreground process. A note that cannot be read counts as none. */
export function readNote(places: Places, pid: number): TabNote | undefined {
  const path = statePath(places, "tabs", String(pid));
  return path && isFresh(path, SECONDS_KEPT) ? readJson(path) : undefined;
}

/** Replaces or removes a tab's note. Returns whether one was written. */
export function leaveNote(places: Places, pid: number, note: TabNote | undefined): boolean {
  const folder = statePath(places, "tabs");
  if (!folder) return false;
  removeStale(folder, () => SECONDS_KEPT);
  tryToRemove(`${folder}/${pid}`);
  return note !== undefined && writePrivate(`${folder}/${pid}`, JSON.stringify(note));
}
