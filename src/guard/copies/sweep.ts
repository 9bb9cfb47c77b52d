import { removeUnusedContents } from "./contents.ts";
import { forgetNewest } from "./repeat.ts";
// The ways in which copies go. None takes a lock: every step can be repeated, by this process or another.

import { rmSync } from "node:fs";
import { listFolder, statIfPresent } from "../../base/os/files.ts";
import { foldersUpFrom } from "../../base/paths.ts";
import { crowdedOut } from "./crowding.ts";
import { type Entry, filesAmong } from "./entry.ts";
import { partFolder } from "./layout.ts";
import { LARGEST_STORE, LIFETIME } from "./limits.ts";
import {
  forgetCopy,
  hasExpired,
  type RecordFile,
  readCopies,
  readRecordFiles,
  removeCopy,
  scheduleSweep,
  writeListing,
} from "./records.ts";
import { resetTally } from "./tally.ts";

const MINUTE = 60_000;
/** No copy takes this long to make. */
const ABANDONED_AFTER = 10 * MINUTE;
const LEAST_BETWEEN_SWEEPS = 15 * MINUTE;
/** A vault that has been out of reach for this long has gone with its repository. */
const GIVEN_UP_AFTER = 10 * LIFETIME;
/** Room is made for more than the one copy, so that the next ones need not do it again. */
const SHARE_LEFT_FULL = 0.85;

const vaultsOf = ({ record }: RecordFile) => record?.vaults ?? [];

const isAbandoned = ({ isDraft, time }: RecordFile) => isDraft && Date.now() - time > ABANDONED_AFTER;

/** One that cannot be removed must not keep the others. */
function tryToRemove(store: string, file: RecordFile): void {
  try {
    removeCopy(store, file.id, vaultsOf(file));
  } catch {
    // Another process is removing it too, or its disk is read-only.
  }
  if (Date.now() - file.time > GIVEN_UP_AFTER) forgetCopy(store, file.id);
}

/** Removes what has expired, and what killed processes left. If `milliseconds` run out, the next call goes on. */
export function sweep(store: string, milliseconds = Number.POSITIVE_INFINITY): void {
  const deadline = performance.now() + milliseconds;
  const files = readRecordFiles(store);
  const isOver = (file: RecordFile) => hasExpired(file) || isAbandoned(file);
  const over = files.filter(isOver).sort((a, b) => Number(a.isDraft) - Number(b.isDraft));
  let isDone = true;
  for (const file of over) {
    tryToRemove(store, file);
    isDone = file === over.at(-1);
    if (performance.now() > deadline) break;
  }
  removeUnusedContents([store, ...files.flatMap(vaultsOf)]);
  const oldest = files.reduce((time, file) => (isOver(file) ? time : Math.min(time, file.time)), Date.now());
  if (isDone) scheduleSweep(store, Math.max(oldest + LIFETIME, Date.now() + LEAST_BETWEEN_SWEEPS));
}

export function makeRoom(store: string): void {
  const { surplus, bytesLeft } = crowdedOut([...readCopies(store)], LARGEST_STORE * SHARE_LEFT_FULL);
  resetTally(store, bytesLeft);
  for (const { id, vaults } of surplus) removeCopy(store, id, vaults);
  removeUnusedContents(surplus.flatMap(({ vaults }) => vaults));
  sweep(store);
}

/** Takes these paths, and all below them, out of every copy. */
export function dropCopiesOf(store: string, paths: readonly string[]): void {
  const dropped = new Set(paths);
  const stays = ({ path }: Entry) => ![...foldersUpFrom(path)].some((each) => dropped.has(each));
  const vaultsChanged: string[] = [];
  forgetNewest(store);
  for (const { id, parts, vaults } of readCopies(store)) {
    const changed = parts.filter(({ entries }) => !entries.every(stays));
    if (changed.length === 0) continue;
    vaultsChanged.push(...vaults);
    for (const { vault, entries } of changed) keepOnly(vault, id, entries.filter(stays));
    if (!parts.some(({ entries }) => filesAmong(entries).some(stays))) removeCopy(store, id, vaults);
  }
  removeUnusedContents(vaultsChanged);
  if (readRecordFiles(store).some((file) => hasExpired(file) || isAbandoned(file))) sweep(store);
}

function keepOnly(vault: string, id: string, entries: readonly Entry[]): void {
  const needed = new Set(entries.map((entry) => entry.kind === "file" && entry.hash));
  const part = partFolder(vault, id);
  writeListing(vault, id, entries);
  for (const name of listFolder(part))
    if (/^\w{64}$/.test(name) && !needed.has(name)) rmSync(`${part}/${name}`, { force: true });
}

/** Deletes every copy, in every vault. Returns the vaults that are out of reach. */
export function purge(store: string): string[] {
  const others = [...new Set(readRecordFiles(store).flatMap(vaultsOf))].filter((vault) => vault !== store);
  const outOfReach = others.filter((vault) => !statIfPresent(vault));
  for (const vault of [...others, store]) rmSync(vault, { recursive: true, force: true });
  return outOfReach;
}
