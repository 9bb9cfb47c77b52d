// A mirror is a folder with the contents of a project's unsaved files, each under its hash, and `current.json`, the
// snapshot that lists them. An open line pins the snapshot that it started from, with a hard link in `lines/`.

import { existsSync, mkdirSync, readlinkSync, rmSync, symlinkSync } from "node:fs";
import { attempt } from "../../base/attempt.ts";
import { listFolder } from "../../base/os/files.ts";
import { isRunning } from "../../base/os/processes.ts";
import { sha256 } from "../../base/os/sha256.ts";
import { basename, parentOf } from "../../base/paths.ts";
import { DAY } from "../copies/limits.ts";
import { keepContentsOf } from "../copies/store/contents.ts";
import { type Entry, lookAt } from "../copies/store/entry.ts";
import { mirrorsFolder } from "../copies/store/layout.ts";
import { sweepNoLaterThan } from "../copies/store/records.ts";
import { prepareVault } from "../copies/store/vaults.ts";
import { PRIVATE_FOLDER, readJson } from "../state/files.ts";
import type { Found } from "./list.ts";
import type { Area } from "./scope.ts";

/** No checkpoint holds a lock for this long. */
const LONGEST_LOCK_SECONDS = 10;

/** What has no copy is listed all the same, so that its loss can be told. */
export interface LeftOut {
  readonly kind: "left-out";
  readonly path: string;
  readonly obstacle: string;
  readonly stamp?: string | undefined;
  /** Undefined for a folder. */
  readonly size: number | undefined;
}

export interface Provenance extends Partial<Pick<Found, "standing" | "isOutput" | "isCrowded">> {
  /** The same after a rename. */
  readonly identity?: string;
  /** Stands for the commands of the line that wrote it, if one did. */
  readonly makers?: readonly string[] | undefined;
}

export type Mirrored = (Entry | LeftOut) & Provenance;

export interface Snapshot {
  readonly area: Area;
  /** Contents are not forced to the disk, so those from before a restart may be damaged. */
  readonly boot: string;
  /** When git was last asked, if that was slow. */
  readonly slowlyListedAt?: number | undefined;
  /** The tracked files that git overlooks, as of one state of its index. */
  readonly marked?: { readonly index: string; readonly paths: readonly string[] } | undefined;
  readonly entries: readonly Mirrored[];
}

export const currentOf = (mirror: string): string => `${mirror}/current.json`;
export const pinOf = (mirror: string, id: string): string => `${mirror}/lines/${id}.json`;
export const vaultOf = (mirror: string): string => parentOf(parentOf(mirror));

export const mirrorIn = (vault: string, { root, named }: Area): string =>
  `${mirrorsFolder(vault)}/${sha256(`${named ? "named in" : "project"} ${root}`).slice(0, 16)}`;

export function readSnapshot(path: string): Snapshot | undefined {
  const snapshot = readJson<Snapshot>(path);
  return Array.isArray(snapshot?.entries) ? snapshot : undefined;
}

export const snapshotFilesOf = (mirror: string): string[] => [
  currentOf(mirror),
  ...listFolder(`${mirror}/lines`).map((name) => `${mirror}/lines/${name}`),
];

/** Says whether the mirror is new. */
export function prepareMirror(store: string, mirror: string): boolean {
  const known = `${mirrorsFolder(store)}/${basename(mirror)}`;
  if (existsSync(`${known}/lines`)) return false;
  for (const vault of [store, vaultOf(mirror)]) prepareVault(vault);
  sweepNoLaterThan(store, Date.now() + DAY);
  mkdirSync(mirrorsFolder(store), PRIVATE_FOLDER);
  if (known !== mirror && !lookAt(known)) symlinkSync(mirror, known);
  mkdirSync(`${mirror}/lines`, PRIVATE_FOLDER);
  return true;
}

/** Every mirror, in whichever vault, with the name that the store knows it by. */
export const mirrorsOf = (store: string): { known: string; mirror: string }[] =>
  listFolder(mirrorsFolder(store)).map((name) => {
    const known = `${mirrorsFolder(store)}/${name}`;
    return { known, mirror: lookAt(known)?.isSymbolicLink() ? readlinkSync(known) : known };
  });

function tryToLock(lock: string): boolean {
  if (attempt(() => symlinkSync(`${process.pid}`, lock) ?? true)) return true;
  const holder = Number(attempt(() => readlinkSync(lock)));
  const age = Date.now() - (lookAt(lock)?.mtimeMs ?? 0);
  if (holder && (!isRunning(holder) || Math.abs(age) > LONGEST_LOCK_SECONDS * 1000)) rmSync(lock, { force: true });
  return false;
}

/** Undefined if another process keeps the mirror for longer than `milliseconds`, or it cannot be written. */
export function withLock<Result>(mirror: string, milliseconds: number, work: () => Result): Result | undefined {
  const [lock, deadline] = [`${mirror}/lock`, performance.now() + milliseconds];
  while (!tryToLock(lock)) {
    if (performance.now() > deadline || !existsSync(mirror)) return undefined;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
  }
  try {
    return work();
  } finally {
    rmSync(lock, { force: true });
  }
}

/** Removes the contents that no snapshot lists. The mirror must be locked. */
export function prune(mirror: string): void {
  const distinct = new Map(snapshotFilesOf(mirror).map((path) => [lookAt(path)?.ino, path]));
  keepContentsOf(
    [...distinct.values()].flatMap((path) => readSnapshot(path)?.entries ?? []),
    mirror,
  );
}

/** Lets go of a line's snapshot, and of the contents that only it had. */
export function unpin(mirror: string, id: string): void {
  const wasLast = lookAt(pinOf(mirror, id))?.nlink === 1;
  rmSync(pinOf(mirror, id), { force: true });
  if (wasLast) withLock(mirror, 0, () => prune(mirror));
}
