// The ways in which copies go. None takes a lock: every step can be repeated, by this process or another.

import { rmSync } from "node:fs";
import { attempt } from "../../../base/attempt.ts";
import { statIfPresent } from "../../../base/os/files.ts";
import { LARGEST_STORE, LIFETIME } from "../limits.ts";
import { removeUnusedContents } from "../store/contents.ts";
import {
  forgetCopy,
  hasExpired,
  type RecordFile,
  readCopies,
  readRecordFiles,
  removeCopy,
  scheduleSweep,
} from "../store/records.ts";
import { resetTally } from "../store/tally.ts";
import { crowdedOut } from "./crowding.ts";

const MINUTE = 60_000;
/** No copy takes this long to make. */
const ABANDONED_AFTER = 2 * MINUTE;
const LEAST_BETWEEN_SWEEPS = 15 * MINUTE;
/** A vault that has been out of reach for this long has gone with its repository. */
const GIVEN_UP_AFTER = 10 * LIFETIME;
/** Room is made for more than the one copy, so that the next ones need not do it again. */
const SHARE_LEFT_FULL = 0.85;

const vaultsOf = ({ record }: RecordFile) => record?.vaults ?? [];

const isAbandoned = ({ isDraft, time }: RecordFile) => isDraft && Date.now() - time > ABANDONED_AFTER;

/** A copy that cannot be removed must not keep the others from going. */
function tryToRemove(store: string, file: RecordFile): void {
  // Another process may be removing it too, or its disk may be read-only.
  attempt(() => removeCopy(store, file.id, vaultsOf(file)));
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

/** Deletes every copy, in every vault. Returns the vaults that are out of reach. */
export function purge(store: string): string[] {
  const others = [...new Set(readRecordFiles(store).flatMap(vaultsOf))].filter((vault) => vault !== store);
  const outOfReach = others.filter((vault) => !statIfPresent(vault));
  for (const vault of [...others, store]) rmSync(vault, { recursive: true, force: true });
  return outOfReach;
}
