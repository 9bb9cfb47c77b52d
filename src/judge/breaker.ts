import type { Places } from "../base/os/places.ts";
import { isFresh, readJson, statePath, tryToRemove, writePrivate } from "../guard/state/files.ts";
import { fingerprint } from "../guard/state/fingerprint.ts";
import type { Backend } from "./backend.ts";

const FAILURES_BEFORE_PAUSE = 3;
const PAUSE_SECONDS = 60;
const MEMORY_SECONDS = 3600;

/**
 * The model answered, but gave no verdict. That is no outage: hostile text can make a model refuse or ramble, and must
 * not be able to switch the judge off that way.
 */
export class NoVerdict extends Error {}

/** Counts a back end's failures in a row. After a pause it gets one try, and one more failure pauses it again. */
export function breakerFor(places: Places, backend: Backend) {
  const path = statePath(places, "judge", `failures-${fingerprint(places, backend)}`);
  if (!path) return undefined;
  const failuresWithin = (seconds: number) => (isFresh(path, seconds) && Number(readJson(path))) || 0;
  return {
    throwIfPaused(): void {
      const failures = failuresWithin(PAUSE_SECONDS);
      if (failures >= FAILURES_BEFORE_PAUSE) throw new Error(`paused for a minute after ${failures} failures in a row`);
    },
    failed: () => writePrivate(path, String(failuresWithin(MEMORY_SECONDS) + 1)),
    answered: () => tryToRemove(path),
  };
}
