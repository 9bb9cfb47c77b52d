// Each call is a new process. What one must tell the next about a tab goes in a small file, which holds no typed text.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { listFolder, readText, statIfPresent } from "../../base/os/files.ts";
import type { Places } from "../../base/os/places.ts";
import { stateFolder } from "../../guard/log/files.ts";

export interface TabNote {
  /** The size of the unfinished statement that the program now holds. Two, if that depends on the person's answer. */
  readonly open: readonly number[];
  /** What the person was asked about that statement: see answered.ts. */
  readonly asked: readonly string[];
  /** How many bytes the tab's shell will have read when it gets this very line. */
  readonly bytesRead?: readonly number[];
}

const LASTS_MS = 60 * 60_000;

function folderOf(places: Places): string | undefined {
  const state = stateFolder(places);
  return state && `${state}/tabs`;
}

const isFresh = (path: string) => Date.now() - (statIfPresent(path)?.mtimeMs ?? 0) < LASTS_MS;

/** `pid` is the tab's foreground process. A note that cannot be read counts as none. */
export function readNote(places: Places, pid: number): TabNote | undefined {
  const folder = folderOf(places);
  try {
    return folder && isFresh(`${folder}/${pid}`) ? JSON.parse(readText(`${folder}/${pid}`) ?? "") : undefined;
  } catch {
    return undefined;
  }
}

/** Replaces or removes a tab's note, and says whether that worked. */
export function leaveNote(places: Places, pid: number, note: TabNote | undefined): boolean {
  const folder = folderOf(places);
  if (!folder) return false;
  try {
    const paths = listFolder(folder).map((name) => `${folder}/${name}`);
    for (const path of paths) if (path === `${folder}/${pid}` || !isFresh(path)) rmSync(path, { force: true });
    if (!note) return true;
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(`${folder}/${pid}`, JSON.stringify(note), { mode: 0o600 });
    return true;
  } catch {
    return false;
  }
}
