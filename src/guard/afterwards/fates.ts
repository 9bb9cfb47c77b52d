// Weighs each change: was it the line's doing, was anything lost, and is that news?

import { liesIn } from "../../base/paths.ts";
import { openProbe } from "../../facts/probe.ts";
import { DAMAGED, LINES_START } from "../copies/limits.ts";
import { isSound } from "../copies/store/contents.ts";
import type { Entry } from "../copies/store/entry.ts";
import { happenedWithLine, isOwnOutput, takenByOthers, timeOf } from "./blame.ts";
import type { Change } from "./changes.ts";
import { findLosses, type Losses } from "./losses.ts";
import type { Looker, OpenLine } from "./open-lines.ts";

export interface Outcome extends Change, Pick<Entry, "fate" | "left"> {
  readonly isNews: boolean;
  /** Why it has no copy. */
  readonly obstacle: string | undefined;
}

export interface Hindsight {
  readonly store: string;
  readonly looker: Looker;
  /** The host has just said that the line has run. */
  readonly hasJustEnded: boolean;
}

const isForeseen = ({ holding }: Change) => !holding.snapshot;

function obstacleOf(change: Change): string | undefined {
  const { entry, holding } = change;
  if (entry.kind === "left-out") return entry.obstacle;
  return entry.kind === "file" && !isForeseen(change) && !isSound(holding.folder, entry.hash) ? DAMAGED : undefined;
}

/** Whether another line's copy has this very content, for good. */
const isKeptIn = (other: Entry | undefined, { entry }: Change) =>
  other?.fate !== undefined && other.kind === "file" && entry.kind === "file" && other.hash === entry.hash;

/** Leaves out the changes that need no copy from this line. */
export function weigh(
  given: OpenLine,
  changes: readonly Change[],
  { store, looker, hasJustEnded }: Hindsight,
): Outcome[] {
  const line = { ...given, mayBeCancelled: given.mayBeCancelled && !hasJustEnded };
  // A line that has run, and does only what was foreseen, has taken whatever has changed of that.
  const isInDoubt = line.isOpaque || line.mayBeCancelled;
  const { lost, saved }: Losses = isInDoubt
    ? findLosses({ ...looker, probe: openProbe(looker) }, line, changes)
    : { lost: new Set(changes), saved: new Set() };
  const others = isInDoubt ? takenByOthers(store, line) : new Map<string, Entry>();
  const hasRun = !line.mayBeCancelled || changes.some((change) => lost.has(change) || !change.now);
  const meant = new Set(line.meant);

  function fateOf(change: Change): Outcome["fate"] {
    const isLoss = lost.has(change);
    const isSurelyOurs = isForeseen(change) && !line.mayBeCancelled;
    if (!hasRun || (others.has(change.entry.path) && !isSurelyOurs)) return "meanwhile";
    if (isForeseen(change) && isLoss) return "lost";
    if (!happenedWithLine(timeOf(change, line), line, hasJustEnded, isLoss)) return "meanwhile";
    return isForeseen(change) || (isLoss && !isOwnOutput(change, line)) ? "lost" : "changed";
  }

  function leftBy({ now }: Change, fate: Outcome["fate"]): Outcome["left"] {
    if (!now) return null;
    const mayBeLaterWork = fate === "meanwhile" || (!hasJustEnded && now.ctimeMs - line.time > LINES_START);
    return mayBeLaterWork ? undefined : { size: now.size, mtimeMs: now.mtimeMs };
  }

  function isNews(change: Change): boolean {
    const wasAnnounced = isForeseen(change) && line.noteOnCopy !== undefined;
    const isMeant = liesIn(meant, change.entry.path);
    return line.isOpaque && lost.has(change) && !isOwnOutput(change, line) && !wasAnnounced && !isMeant;
  }

  const needsCopy = (change: Change) =>
    isForeseen(change) || !(saved.has(change) || isKeptIn(others.get(change.entry.path), change));
  return changes.filter(needsCopy).map((change) => {
    const fate = fateOf(change);
    const outcome = { fate, left: leftBy(change, fate), isNews: fate === "lost" && isNews(change) };
    return { ...change, ...outcome, obstacle: obstacleOf(change) };
  });
}
