import { rmSync } from "node:fs";
import { attempt } from "../../base/attempt.ts";
import { onDisk } from "../../base/os/file-names.ts";
import { parentOf } from "../../base/paths.ts";
import { Allowance, causeOf } from "./limits.ts";
import { type Prospect, planCopy, seenIn } from "./plan.ts";
import { isInPlace, moveAside, obstacleAbove, putBack, removeStaleDrafts, setAttributes } from "./restore.ts";
import { type Entry, isAsSeen, lookAt, type Seen } from "./store/entry.ts";
import { partFolder } from "./store/layout.ts";
import { type Copy, type CopyRecord, entriesOf, markFinished, removeCopy } from "./store/records.ts";
import type { VaultFinder } from "./store/vaults.ts";
import { writeCopy } from "./write.ts";

export interface UndoReport {
  readonly restored: Entry[];
  /** The copy of what was replaced. */
  readonly replaced: CopyRecord | undefined;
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
  /** The time and folder for the copy of what is replaced. */
  readonly time: number;
  readonly cwd: string;
}

/** An entry that cannot even be compared is tried all the same, so that the report gives the cause. */
const needsPuttingBack = (entry: Entry): boolean => !attempt(() => !obstacleAbove(entry.path) && isInPlace(entry));

function holdsAll(copy: Copy, seen: readonly Seen[]): boolean {
  const entries = new Map(entriesOf(copy).map((entry) => [entry.path, entry]));
  return seen.map(({ path }) => entries.get(path)).every((entry) => entry && isInPlace(entry));
}

/** Copies what lies where the entries go. `kept` has the paths of which the copy lacks nothing. */
function keepWhatIsInTheWay(copy: Copy, entries: readonly Entry[], options: UndoOptions) {
  const { store, vaultOf, keepsCopies, unfinished, time, cwd } = options;
  const kept = new Map<string, Prospect>();
  if (!keepsCopies) return { kept };
  try {
    const paths = entries.map(({ path }) => path).filter((path) => !obstacleAbove(path) && lookAt(path));
    const allowance = new Allowance();
    const wanted = paths.map((path) => ({ paths: [path] }));
    const prospects = planCopy(wanted, vaultOf, allowance);
    prospects.forEach((prospect, at) => {
      if (prospect.seen.length > 0 && prospect.secrets.length === 0) kept.set(paths[at] as string, prospect);
    });
    const seen = seenIn([...kept.values()]);
    if (seen.length === 0 || (unfinished && holdsAll(unfinished, seen))) return { kept };
    const about = { time, cwd, command: `secondlook undo ${copy.id}`, unfinishedUndo: copy.id };
    return { kept, record: writeCopy(store, seen, about, allowance) };
  } catch {
    return { kept: new Map<string, Prospect>() };
  }
}

/** Puts a copy back. Whatever is in the way is copied first or, failing that, renamed. Nothing else is touched. */
export function undo(copy: Copy, options: UndoOptions): UndoReport {
  const due = new Set(entriesOf(copy).filter(needsPuttingBack));
  const { kept, record } = keepWhatIsInTheWay(copy, [...due], options);
  const report: UndoReport = { restored: [], replaced: record ?? options.unfinished, movedAside: [], failures: [] };

  const makeWayFor = ({ path, kind }: Entry) => {
    const present = lookAt(path);
    if (!present) return;
    if (!kept.get(path)?.seen.every(isAsSeen)) report.movedAside.push(moveAside(path));
    // One file replaces another in a single step.
    else if (kind === "folder" || present.isDirectory()) rmSync(onDisk(path), { recursive: true });
  };

  for (const { vault, entries } of copy.parts) {
    for (const entry of entries.filter((each) => due.has(each))) {
      try {
        const obstacle = obstacleAbove(entry.path);
        if (obstacle) throw new Error(`${obstacle} is now ${lookAt(obstacle)?.isSymbolicLink() ? "a link" : "a file"}`);
        putBack(entry, partFolder(vault, copy.id), () => makeWayFor(entry));
        report.restored.push(entry);
      } catch (error) {
        report.failures.push({ path: entry.path, cause: causeOf(error) });
      }
    }
  }
  if (report.restored.length > 0) finishFolders(copy, report.restored);
  // An undo that changed nothing must not leave a copy that hides the one it failed on.
  if (record && seenIn([...kept.values()]).every(isAsSeen)) {
    removeCopy(options.store, record.id, record.vaults);
    return { ...report, replaced: undefined };
  }
  if (report.replaced) markFinished(options.store, report.replaced);
  return report;
}

/**
 * Folders get their attributes last, and the innermost first: filling one changes its time, and its own mode may not
 * allow that. One that belongs to somebody else stays as it is, and the files in it are back all the same.
 */
function finishFolders(copy: Copy, restored: readonly Entry[]): void {
  for (const folder of new Set(restored.map(({ path }) => parentOf(path)))) attempt(() => removeStaleDrafts(folder));
  for (const entry of entriesOf(copy).reverse()) {
    if (entry.kind === "folder" && !needsPuttingBack(entry)) attempt(() => setAttributes(entry.path, entry));
  }
}
