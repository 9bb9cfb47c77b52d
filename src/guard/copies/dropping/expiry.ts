// Every line loads this file, and pays for one look at one file.

import { statSync } from "node:fs";
import { rethrowFault } from "../../../base/attempt.ts";
import type { Caller } from "../../../model/caller.ts";
import { storeOf, sweepStamp } from "../store/layout.ts";

const MOST_MILLISECONDS = 200;

/** Removes the copies and checkpoints that have expired, if any are due. */
export async function expireCopies(
  caller: Pick<Caller, "places" | "env">,
  milliseconds = MOST_MILLISECONDS,
): Promise<void> {
  const store = storeOf(caller.places);
  if (!store) return;
  try {
    const stamp = statSync(sweepStamp(store), { throwIfNoEntry: false });
    if (stamp && stamp.mtimeMs <= Date.now()) await (await import("./sweep.ts")).sweep(store, caller, milliseconds);
  } catch (error) {
    // A verdict must not depend on the disk's letting it be tidied.
    rethrowFault(error);
  }
}
