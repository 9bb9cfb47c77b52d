// One line may be judged twice: by the terminal and then the shell, or again after its question was cancelled. The
// store remembers what its newest copy is of, so that the same files, unchanged, are not copied a second time.

import { rmSync, writeFileSync } from "node:fs";
import { sha256 } from "../../../base/os/sha256.ts";
import type { Caller } from "../../../model/caller.ts";
import type { Line, Occasion } from "../../types.ts";
import type { Seen } from "./entry.ts";
import { newestFile, PRIVATE_FILE } from "./layout.ts";
import { type CopyRecord, isCommitted, readJson } from "./records.ts";

const REUSED_FOR = 60_000;

interface Newest extends Pick<CopyRecord, "id" | "time">, Pick<Caller, "audience"> {
  readonly fingerprint: string;
}

const fingerprintOf = (seen: readonly Seen[], { command, typed = command }: Line) =>
  sha256(JSON.stringify([typed, seen.map(({ path, stats }) => [path, stats.ino, stats.ctimeMs])]));

/** Change times move in ticks, on some filesystems of two seconds. A second write in the same tick would not show. */
const isSettled = ({ stats: { ctimeMs } }: Seen, time: number) => time - ctimeMs > (ctimeMs % 1000 === 0 ? 2000 : 20);

export const forgetNewest = (store: string): void => rmSync(newestFile(store), { force: true });

export function rememberNewest(
  store: string,
  { id, time }: CopyRecord,
  seen: readonly Seen[],
  { line, caller: { audience } }: Occasion,
): void {
  if (!seen.every((each) => isSettled(each, time))) return;
  const newest: Newest = { id, time, audience, fingerprint: fingerprintOf(seen, line) };
  try {
    writeFileSync(newestFile(store), JSON.stringify(newest), PRIVATE_FILE);
  } catch {
    // The copy stands without it.
  }
}

/** The newest copy, if it has only just been made of these same files for this same line. */
export function findRepeat(store: string, seen: readonly Seen[], line: Line): Newest | undefined {
  const newest = readJson<Newest | null>(newestFile(store));
  if (!newest || Math.abs(Date.now() - newest.time) > REUSED_FOR) return undefined;
  return newest.fingerprint === fingerprintOf(seen, line) && isCommitted(store, newest.id) ? newest : undefined;
}
