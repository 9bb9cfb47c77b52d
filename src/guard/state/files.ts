// Each call is a new process. What one must tell the next goes in small private files in the state folder.

import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { attempt, rethrowFault } from "../../base/attempt.ts";
import { listFolder, statIfPresent } from "../../base/os/files.ts";
import type { Places } from "../../base/os/places.ts";
import { parentOf } from "../../base/paths.ts";

export const PRIVATE_FOLDER = { recursive: true, mode: 0o700 } as const;
export const PRIVATE_FILE = { mode: 0o600 } as const;

/** The state folder, or a path in it. Undefined if neither HOME nor XDG_STATE_HOME is set. */
export const statePath = ({ stateHome }: Places, ...names: string[]): string | undefined =>
  stateHome && [stateHome, "secondlook", ...names].join("/");

/** Undefined if the file is absent, unreadable or only half written. */
export const readJson = <Value>(path: string): Value | undefined =>
  attempt(() => JSON.parse(readFileSync(path, "utf8")) ?? undefined);

/** A reader finds the old value or the new, never a part. */
export function replaceJson(path: string, value: object): void {
  writeFileSync(`${path}.${process.pid}`, JSON.stringify(value), PRIVATE_FILE);
  renameSync(`${path}.${process.pid}`, path);
}

/** Says whether it worked: a full disk or a read-only home must not cost a verdict. */
export function writePrivate(path: string, content: string | Uint8Array): boolean {
  try {
    mkdirSync(parentOf(path), PRIVATE_FOLDER);
    writeFileSync(path, content, PRIVATE_FILE);
    return true;
  } catch (error) {
    rethrowFault(error);
    return false;
  }
}

/** Never throws. */
export const tryToRemove = (path: string): void => attempt(() => rmSync(path, { force: true }));

/** Whether the file was written within `seconds` of now. A clock that is set back cannot keep it fresh for long. */
export const isFresh = (path: string, seconds: number): boolean =>
  Math.abs(Date.now() - (attempt(() => statIfPresent(path))?.mtimeMs ?? 0)) < seconds * 1000;

/** Removes each file in a folder that is older than `secondsFor` its path. Never throws. */
export function removeStale(folder: string, secondsFor: (path: string) => number): void {
  const paths = (attempt(() => listFolder(folder)) ?? []).map((name) => `${folder}/${name}`);
  for (const path of paths) if (!isFresh(path, secondsFor(path))) tryToRemove(path);
}
