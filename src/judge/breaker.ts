import type { Backend } from "./backend.ts";
import type { Store } from "./store.ts";

const FAILURES_BEFORE_PAUSE = 3;
const PAUSE_SECONDS = 60;
const MEMORY_SECONDS = 3600;

/**
 * The model answered, but gave no verdict. That is no outage: hostile text can make a model refuse or ramble, and must
 * not be able to switch the judge off that way.
 */
export class NoVerdict extends Error {}

/** Counts a back end's failures in a row. After a pause it gets one try, and one more failure pauses it again. */
export function breakerFor(store: Store, backend: Backend) {
  const name = `failures-${store.hash(backend).toString("hex")}`;
  const failuresWithin = (seconds: number) => Number(store.read(name, seconds)?.toString()) || 0;
  return {
    throwIfPaused(): void {
      const failures = failuresWithin(PAUSE_SECONDS);
      if (failures >= FAILURES_BEFORE_PAUSE) throw new Error(`paused for a minute after ${failures} failures in a row`);
    },
    failed: () => store.write(name, Buffer.from(String(failuresWithin(MEMORY_SECONDS) + 1))),
    answered: () => store.remove(name),
  };
}
