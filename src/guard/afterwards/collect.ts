// Makes what went into the line's copy, and says what is worth telling. It is loaded only if something has changed.

import { counted } from "../../base/amounts.ts";
import { groupBy } from "../../base/group-by.ts";
import { foldersUpFrom } from "../../base/paths.ts";
import { openProbe } from "../../facts/probe.ts";
import type { Mirrored } from "../checkpoints/mirror.ts";
import { causeOf, DAMAGED, MINUTE } from "../copies/limits.ts";
import { namedFrom } from "../copies/notes.ts";
import { isSound, linkOwn } from "../copies/store/contents.ts";
import { databaseOf } from "../copies/store/databases.ts";
import type { Entry } from "../copies/store/entry.ts";
import { entriesOf } from "../copies/store/records.ts";
import { pathsAbove } from "../copies/store/take.ts";
import { addToCopy } from "../copies/write.ts";
import { happenedWithLine, isOwnOutput, takenByOthers, timeOf } from "./blame.ts";
import type { Change, Comparison } from "./changes.ts";
import { findLosses } from "./losses.ts";
import type { Looker, OpenLine } from "./open-lines.ts";

interface Outcome extends Change, Pick<Entry, "fate" | "left"> {
  readonly isNews: boolean;
  /** Why it has no copy. */
  readonly obstacle?: string | undefined;
}

export interface Collected {
  readonly note: string | undefined;
  /** The paths that have changed and are in no copy of this line. No later look needs to weigh them again. */
  readonly passedOver: readonly string[];
  /** Some of it is the line's own doing, which shows that it has run. */
  readonly hasRun: boolean;
  /** False if the copy could not be written. The line must then stay open, to keep its snapshots. */
  readonly isKept: boolean;
}

function weigh(
  store: string,
  line: OpenLine,
  changes: readonly Change[],
  hasJustEnded: boolean,
  looker: Looker,
): Outcome[] {
  const mayBeCancelled = line.mayBeCancelled && !hasJustEnded;
  const isPlain = !line.isOpaque && !mayBeCancelled;
  const { lost, saved } = isPlain
    ? { lost: new Set(changes), saved: new Set() }
    : findLosses({ ...looker, probe: openProbe(looker) }, { ...line, mayBeCancelled }, changes);
  const others = line.mirrors.length > 0 || mayBeCancelled ? takenByOthers(store, line) : new Map<string, Entry>();
  const meant = new Set(line.meant);
  const hasRun = !mayBeCancelled || changes.some((change) => lost.has(change) || !change.now);

  return changes.flatMap((change): Outcome | [] => {
    const { entry, now, holding } = change;
    const isForeseen = !holding.snapshot;
    const other = isForeseen && !mayBeCancelled ? undefined : others.get(entry.path);
    const isKeptByOther = !isForeseen && other && "hash" in other && "hash" in entry && other.hash === entry.hash;
    if (saved.has(change) || isKeptByOther) return [];
    const [isLoss, time] = [lost.has(change), timeOf(change, line)];
    const isLines = hasRun && !other && ((isForeseen && isLoss) || happenedWithLine(time, line, hasJustEnded, isLoss));
    const isHarm = isLoss && !isOwnOutput(change, line);
    const isExpected =
      (isForeseen && line.noteOnCopy) || [...foldersUpFrom(entry.path)].some((path) => meant.has(path));
    // Long after the line, what is there may be later work.
    const isAsLeft = isLines && (hasJustEnded || time - line.time < MINUTE);
    const left = now && (isAsLeft ? { size: now.size, mtimeMs: now.mtimeMs } : undefined);
    const fate = isLines ? (isHarm || isForeseen ? "lost" : "changed") : "meanwhile";
    const obstacle = obstacleOf(change);
    return {
      ...change,
      fate,
      left: now ? left : null,
      obstacle,
      isNews: line.isOpaque && isLines && isHarm && !isExpected,
    };
  });
}

function obstacleOf({ entry, holding }: Change): string | undefined {
  if (entry.kind === "left-out") return entry.obstacle;
  return holding.snapshot && entry.kind === "file" && !isSound(holding.folder, entry.hash) ? DAMAGED : undefined;
}

function forCopy({ standing, isOutput, isCrowded, identity, makers, ...entry }: Mirrored): Entry[] {
  return entry.kind === "left-out" ? [] : [entry];
}

function keep(store: string, line: OpenLine, outcomes: readonly Outcome[], { copy }: Comparison): void {
  const inCopy = new Set(copy ? entriesOf(copy).map(({ path }) => path) : []);
  const fillWith = (inVault: readonly Outcome[]) => (part: string) =>
    [...groupBy(inVault, ({ holding }) => holding)].flatMap(([{ folder, entries }, taken]) => {
      const outcomeAt = new Map(taken.map((outcome) => [outcome.entry.path, outcome]));
      const databases = new Map(taken.map((outcome) => [databaseOf(outcome.entry.path), outcome]));
      const above = pathsAbove(taken.map(({ entry }) => entry));
      return entries.flatMap(forCopy).flatMap((entry) => {
        const own = outcomeAt.get(entry.path);
        // What has not changed of a database belongs with what has.
        const { fate } = own ?? databases.get(databaseOf(entry.path)) ?? {};
        if (!fate) return above.has(entry.path) && !inCopy.has(entry.path) ? entry : [];
        if (entry.kind === "file" && folder !== part) linkOwn(`${folder}/${entry.hash}`, `${part}/${entry.hash}`);
        return { ...entry, fate: entry.fate ?? fate, left: own ? own.left : entry.left };
      });
    });
  const byVault = [...groupBy(outcomes, ({ holding }) => holding.vault)];
  const { id, time, command, cwd } = line;
  const fillers = new Map(byVault.map(([vault, inVault]) => [vault, fillWith(inVault)]));
  addToCopy(store, { id, time, command, cwd, isUnforeseen: true }, fillers);
}

const named = (outcomes: readonly Outcome[], { cwd }: OpenLine) =>
  namedFrom(
    cwd,
    outcomes.map(({ entry }) => entry),
  );

function describe(news: readonly Outcome[], line: OpenLine, failure: string | undefined): string {
  const went = `${counted(news.length, "unsaved file")} went while that ran: ${named(news, line)}.`;
  const notKept = groupBy(
    news.filter(({ obstacle }) => obstacle),
    ({ obstacle }) => obstacle,
  );
  return [
    news.every(({ obstacle }) => obstacle) ? went : `${went} secondlook undo ${line.id}`,
    ...Array.from(notKept, ([obstacle, outcomes]) => `Not kept: ${named(outcomes, line)} (${obstacle}).`),
    ...(failure ? [`The copy could not be finished, as ${failure}. Undo tries again.`] : []),
  ].join("\n");
}

export function collect(
  store: string,
  line: OpenLine,
  comparison: Comparison,
  hasJustEnded: boolean,
  looker: Looker,
): Collected {
  const outcomes = weigh(store, line, comparison.changes, hasJustEnded, looker);
  const keepable = outcomes.filter(({ obstacle }) => !obstacle);
  let failure: string | undefined;
  try {
    if (keepable.length > 0) keep(store, line, keepable, comparison);
  } catch (error) {
    failure = causeOf(error);
  }
  const news = outcomes.filter(({ isNews }) => isNews);
  const kept = new Set(keepable.map(({ entry }) => entry.path));
  return {
    note: news.length > 0 ? describe(news, line, failure) : undefined,
    passedOver: comparison.changes.map(({ entry }) => entry.path).filter((path) => !kept.has(path)),
    hasRun: outcomes.some(({ fate }) => fate !== "meanwhile"),
    isKept: !failure,
  };
}
