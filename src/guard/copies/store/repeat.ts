// One line may be judged twice: by the terminal and then the shell, or again after its question was cancelled. The
// store remembers what its newest copy is of, so that the same files, unchanged, are not copied a second time.

import { rmSync } from "node:fs";
import type { Caller } from "../../../model/caller.ts";
import { readJson, writePrivate } from "../../state/files.ts";
import { fingerprint } from "../../state/fingerprint.ts";
import type { Occasion } from "../../types.ts";
import type { Seen } from "./entry.ts";
import { newestFile } from "./layout.ts";
import { type CopyRecord, isCommitted } from "./records.ts";

const REUSED_FOR = 60_000;

interface Newest extends Pick<CopyRecord, "id" | "time">, Pick<Caller, "audience"> {
  readonly fingerprint: string;
}

const fingerprintOf = (seen: readonly Seen[], { line: { command, typed = command }, caller }: Occasion) =>
  fingerprint(caller.places, [typed, seen.map(({ path, stats }) => [path, stats.ino, stats.ctimeMs])]);

/** Change times move in ticks, on some filesystems of two seconds. A second write in the same tick would not show. */
const isSettled = ({ stats: { ctimeMs } }: Seen, time: number) => time - ctimeMs > (ctimeMs % 1000 === 0 ? 2000 : 20);

export const forgetNewest = (store: string): void => rmSync(newestFile(store), { force: true });

export function rememberNewest(
  store: string,
  { id, time }: CopyRecord,
  seen: readonly Seen[],
  occasion: Occasion,
): void {
  if (!seen.every((each) => isSettled(each, time))) return;
  const newest: Newest = { id, time, audience: occasion.caller.audience, fingerprint: fingerprintOf(seen, occasion) };
  writePrivate(newestFile(store), JSON.stringify(newest));
}

/** The newest copy, if it has only just been made of these same files for this same line. */
export function findRepeat(store: string, seen: readonly Seen[], occasion: Occasion): Newest | undefined {
  const newest = readJson<Newest>(newestFile(store));
  if (!newest || Math.abs(Date.now() - newest.time) > REUSED_FOR) return undefined;
  return newest.fingerprint === fingerprintOf(seen, occasion) && isCommitted(store, newest.id) ? newest : undefined;
}
