import { rmSync } from "node:fs";
import { attempt, rethrowFault } from "../../base/attempt.ts";
import { onDisk } from "../../base/os/file-names.ts";
import { parentOf } from "../../base/paths.ts";
import { type Due, isInPlace } from "./due.ts";
import { Allowance, causeOf, DAMAGED } from "./limits.ts";
import { planCopy, seenIn } from "./plan.ts";
import { moveAside, obstacleAbove, putBack, removeStaleDrafts, setAttributes } from "./restore.ts";
import { isSound } from "./store/contents.ts";
import { INDEX } from "./store/databases.ts";
import { type Entry, isAsSeen, lookAt, type Seen } from "./store/entry.ts";
import { type Copy, entriesOf, newId, readCopy, recordOf, removeCopy, rewriteRecord } from "./store/records.ts";
import { pathsAbove } from "./store/take.ts";
import type { VaultFinder } from "./store/vaults.ts";
import { trimCopy, writeCopy } from "./write.ts";

export interface UndoReport {
  readonly restored: Entry[];
  /** The ID of the copy of what was replaced. */
  readonly replaced: string | undefined;
  /** The new names of what was in the way, and could not be copied. */
  readonly movedAside: string[];
  readonly failures: { readonly path: string; readonly cause: string }[];
}

export interface UndoOptions {
  readonly store: string;
  readonly vaultOf: VaultFinder;
  /** False under `undo = false`. */
  readonly keepsCopies: boolean;
  /** What an earlier try at this undo kept before it was killed. */
  readonly unfinished?: Copy | undefined;
  readonly cwd: string;
}

function holdsAll(copy: Copy, seen: readonly Seen[]): boolean {
  const entries = new Map(entriesOf(copy).map((entry) => [entry.path, entry]));
  return seen.map(({ path }) => entries.get(path)).every((entry) => entry && isInPlace(entry));
}

/** Copies what lies at some paths. `kept` has those of which the copy lacks nothing. */
function keepWhatIsInTheWay(copy: Copy, paths: readonly string[], options: UndoOptions) {
  const { store, vaultOf, keepsCopies, unfinished, cwd } = options;
  const kept = new Map<string, readonly Seen[]>();
  try {
    const present = keepsCopies ? paths.filter((path) => !obstacleAbove(path) && lookAt(path)) : [];
    const allowance = new Allowance();
    const prospects = planCopy(
      present.map((path) => ({ paths: [path] })),
      vaultOf,
      allowance,
    );
    const seen = seenIn(prospects.filter(({ secrets }) => secrets.length === 0));
    const seenAt = new Map(seen.map((each) => [each.path, each]));
    for (const [at, path] of present.entries()) {
      // A journal has been planned with its database.
      const itself = seenAt.get(path);
      if (itself) kept.set(path, itself.stats.isDirectory() ? (prospects[at]?.seen ?? []) : [itself]);
    }
    if (seen.length === 0 || (unfinished && holdsAll(unfinished, seen))) return { kept };
    const about = { id: newId(store), time: Date.now(), cwd, command: `secondlook undo ${copy.id}` };
    return { kept, record: writeCopy(store, seen, { ...about, unfinishedUndo: copy.id }, allowance) };
  } catch (error) {
    rethrowFault(error);
    return { kept: new Map<string, readonly Seen[]>() };
  }
}

/** Notes what this undo has left in the place of each file that it replaced, as the second look does for a line. */
function finishReplaced(store: string, id: string): void {
  const replaced = readCopy(store, id);
  if (!replaced) return;
  const withLeft = (entry: Entry): Entry => {
    const stats = attempt(() => lookAt(entry.path));
    return { ...entry, fate: "lost", left: stats ? { size: stats.size, mtimeMs: stats.mtimeMs } : null };
  };
  trimCopy(store, replaced, (entries) => entries.map(withLeft));
  rewriteRecord(store, { ...recordOf(replaced), unfinishedUndo: undefined });
}

/** Puts a copy's `due` files back. Whatever is in the way is copied first or, failing that, renamed. Nothing else is touched. */
export function undo(copy: Copy, due: readonly Due[], options: UndoOptions): UndoReport {
  const entries = due.flatMap((each) => each.entries);
  const paths = [...entries.map(({ path }) => path), ...due.flatMap(({ strays }) => strays)];
  const { kept, record } = keepWhatIsInTheWay(copy, paths, options);
  const replaced = (record ?? options.unfinished)?.id;
  const report: UndoReport = { restored: [], replaced, movedAside: [], failures: [] };
  const toBeMade = new Set(
    [...pathsAbove(entries), ...paths].filter((path) => !attempt(() => lookAt(path)?.isDirectory())),
  );

  function clear(path: string, isReplacedInOneStep = false): void {
    const present = lookAt(path);
    if (!present) return;
    if (!kept.get(path)?.every(isAsSeen)) report.movedAside.push(moveAside(path));
    else if (!isReplacedInOneStep || present.isDirectory()) rmSync(onDisk(path), { recursive: true });
  }

  for (const { path, entries, part, isDatabase, strays } of due) {
    try {
      const obstacle = obstacleAbove(path);
      if (obstacle) throw new Error(`${obstacle} is now ${lookAt(obstacle)?.isSymbolicLink() ? "a link" : "a file"}`);
      if (isDatabase) {
        if (entries.some((entry) => entry.kind === "file" && !isSound(part, entry.hash))) throw new Error(DAMAGED);
        for (const stray of strays) clear(stray);
        rmSync(onDisk(path + INDEX), { force: true });
      }
      for (const entry of entries) putBack(entry, part, () => clear(entry.path, entry.kind !== "folder"));
      report.restored.push(...entries);
    } catch (error) {
      report.failures.push({ path, cause: causeOf(error) });
    }
  }
  finishFolders(copy, report.restored, toBeMade);
  // An undo that changed nothing must not leave a copy that hides the one it failed on.
  if (record && [...kept.values()].flat().every(isAsSeen)) {
    removeCopy(options.store, record.id, record.vaults);
    return { ...report, replaced: undefined };
  }
  if (replaced) finishReplaced(options.store, replaced);
  return report;
}

/**
 * The folders that were made again get their attributes last, and the innermost first: filling one changes its time, and
 * its own mode may not allow that.
 */
function finishFolders(copy: Copy, restored: readonly Entry[], made: ReadonlySet<string>): void {
  for (const folder of new Set(restored.map(({ path }) => parentOf(path)))) attempt(() => removeStaleDrafts(folder));
  for (const entry of entriesOf(copy).reverse()) {
    const isMade = entry.kind === "folder" && made.has(entry.path) && isInPlace(entry);
    if (isMade) attempt(() => setAttributes(entry.path, entry));
  }
}
