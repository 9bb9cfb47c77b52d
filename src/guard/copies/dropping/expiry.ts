// Every line loads this file, and pays for one look at one file.

import { statSync } from "node:fs";
import type { Places } from "../../../base/os/places.ts";
import { storeOf, sweepStamp } from "../store/layout.ts";

const MOST_MILLISECONDS = 200;

/** Removes the copies that have expired, if any are due. Never rejects. */
export async function expireCopies(places: Places, milliseconds = MOST_MILLISECONDS): Promise<void> {
  const store = storeOf(places);
  if (!store) return;
  try {
    const stamp = statSync(sweepStamp(store), { throwIfNoEntry: false });
    if (stamp && stamp.mtimeMs <= Date.now()) (await import("./sweep.ts")).sweep(store, milliseconds);
  } catch {
    // A verdict must not depend on it.
  }
}
