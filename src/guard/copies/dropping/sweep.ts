// The ways in which copies go. None takes a lock: every step can be repeated, by this process or another.

import { rmSync } from "node:fs";
import { attempt } from "../../../base/attempt.ts";
import { statIfPresent } from "../../../base/os/files.ts";
import { lookAtAll } from "../../afterwards/earlier.ts";
import type { Looker } from "../../afterwards/open-lines.ts";
import { expireMirrors, removeStrayPins } from "../../checkpoints/expire.ts";
import { mirrorsOf, vaultOf } from "../../checkpoints/mirror.ts";
import { DAY, LIFETIME, MINUTE } from "../limits.ts";
import { removeUnusedContents } from "../store/contents.ts";
import {
  forgetCopy,
  hasExpired,
  type RecordFile,
  readRecordFiles,
  removeCopy,
  scheduleSweep,
} from "../store/records.ts";

/** No copy takes this long to make. */
const ABANDONED_AFTER = 2 * MINUTE;
const LEAST_BETWEEN_SWEEPS = 15 * MINUTE;
/** A vault that has been out of reach for this long has gone with its repository. */
const GIVEN_UP_AFTER = 10 * LIFETIME;

const vaultsOf = ({ record }: RecordFile) => record?.vaults ?? [];

const isAbandoned = ({ isDraft, time }: RecordFile) => isDraft && Date.now() - time > ABANDONED_AFTER;

/** A copy that cannot be removed must not keep the others from going. */
function tryToRemove(store: string, file: RecordFile): void {
  // Another process may be removing it too, or its disk may be read-only.
  attempt(() => removeCopy(store, file.id, vaultsOf(file)));
  if (Date.now() - file.time > GIVEN_UP_AFTER) forgetCopy(store, file.id);
}

/** Removes what has expired, and what killed processes left. If `milliseconds` run out, the next call goes on. */
export async function sweep(store: string, looker: Looker, milliseconds: number): Promise<void> {
  const deadline = performance.now() + milliseconds;
  const open = await lookAtAll(store, looker, ({ time }) => Math.abs(Date.now() - time) >= DAY);
  const nextMirror = expireMirrors(store);
  removeStrayPins(store, (id) => open.some((line) => line.id === id));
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
  const next = Math.min(oldest + LIFETIME, nextMirror, (open.at(-1)?.time ?? Number.POSITIVE_INFINITY) + DAY);
  if (isDone) scheduleSweep(store, Math.max(next, Date.now() + LEAST_BETWEEN_SWEEPS));
}

/** Deletes every copy and checkpoint, in every vault. Returns the vaults that are out of reach. */
export function purge(store: string): string[] {
  const vaults = [
    ...readRecordFiles(store).flatMap(vaultsOf),
    ...mirrorsOf(store).map(({ mirror }) => vaultOf(mirror)),
  ];
  const others = [...new Set(vaults)].filter((vault) => vault !== store);
  const outOfReach = others.filter((vault) => !statIfPresent(vault));
  for (const vault of [...others, store]) rmSync(vault, { recursive: true, force: true });
  return outOfReach;
}
