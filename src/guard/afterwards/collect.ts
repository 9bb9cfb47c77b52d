// Makes what went into the line's copy, and says what is worth telling. It is loaded only if something has changed.

import { counted } from "../../base/amounts.ts";
import { groupBy } from "../../base/group-by.ts";
import { hasEncryptedTwin } from "../../facts/secrets/decrypted.ts";
import type { Mirrored } from "../checkpoints/mirror.ts";
import { causeOf } from "../copies/limits.ts";
import { namedFrom } from "../copies/notes.ts";
import { linkOwn } from "../copies/store/contents.ts";
import { databaseOf } from "../copies/store/databases.ts";
import type { Entry } from "../copies/store/entry.ts";
import { pathsAbove } from "../copies/store/take.ts";
import { addToCopy } from "../copies/write.ts";
import type { Change, Holding } from "./changes.ts";
import { dropEverywhere } from "./doomed.ts";
import { type Hindsight, type Outcome, weigh } from "./fates.ts";
import type { OpenLine } from "./open-lines.ts";

export interface Collected {
  readonly note: string | undefined;
  /** The paths that have changed and are in no copy of this line. No later look needs to weigh them again. */
  readonly passedOver: readonly string[];
  /** False if the copy could not be written. The line must then stay open, to keep its snapshots. */
  readonly isKept: boolean;
}

const withoutProvenance = ({ standing, isOutput, isCrowded, identity, makers, ...entry }: Mirrored) =>
  entry.kind === "left-out" ? [] : entry;

/** The entries that a part gets from one holding: what was taken, the rest of its databases, and the folders above. */
function moveInto(part: string, { folder, entries, snapshot }: Holding, taken: readonly Outcome[]): Entry[] {
  const outcomes = new Map(taken.map((outcome) => [outcome.entry.path, outcome]));
  const databases = new Map(taken.map((outcome) => [databaseOf(outcome.entry.path), outcome]));
  const above = pathsAbove(taken.map(({ entry }) => entry));
  return entries.flatMap(withoutProvenance).flatMap((entry) => {
    const own = outcomes.get(entry.path);
    const fate = entry.fate ?? (own ?? databases.get(databaseOf(entry.path)))?.fate;
    if (!fate) return above.has(entry.path) ? entry : [];
    if (entry.kind === "file" && snapshot) linkOwn(`${folder}/${entry.hash}`, `${part}/${entry.hash}`);
    return { ...entry, fate, left: own ? own.left : entry.left };
  });
}

function keep(store: string, { id, time, command, cwd }: OpenLine, outcomes: readonly Outcome[]): void {
  const fillWith = (inVault: readonly Outcome[]) => (part: string) =>
    [...groupBy(inVault, ({ holding }) => holding)].flatMap(([holding, taken]) => moveInto(part, holding, taken));
  const byVault = [...groupBy(outcomes, ({ holding }) => holding.vault)];
  const fillers = new Map(byVault.map(([vault, inVault]) => [vault, fillWith(inVault)]));
  addToCopy(store, { id, time, command, cwd, isUnforeseen: true }, fillers);
}

function describe(news: readonly Outcome[], { id, cwd }: OpenLine, failure: string | undefined): string {
  const files = news.map(({ entry, obstacle }) => ({ path: entry.path, obstacle }));
  const went = `${counted(files.length, "unsaved file")} went while that ran: ${namedFrom(cwd, files)}.`;
  const notKept = files.filter(({ obstacle }) => obstacle);
  const byObstacle = groupBy(notKept, ({ obstacle }) => obstacle);
  return [
    notKept.length < files.length ? `${went} secondlook undo ${id}` : went,
    ...Array.from(byObstacle, ([obstacle, each]) => `Not kept: ${namedFrom(cwd, each)} (${obstacle}).`),
    ...(failure ? [`The copy could not be finished, as ${failure}. Undo tries again.`] : []),
  ].join("\n");
}

/** It was encrypted and then deleted, so it is meant to be gone. */
const isSealed = ({ entry, now }: Change) => !now && entry.kind === "file" && hasEncryptedTwin(entry.path);

export function collect(line: OpenLine, changes: readonly Change[], hindsight: Hindsight): Collected {
  const sealed = changes.filter(isSealed).map(({ entry }) => entry.path);
  const outcomes = weigh(line, changes, hindsight).filter(({ entry }) => !sealed.includes(entry.path));
  const keepable = outcomes.filter(({ obstacle }) => !obstacle);
  let failure: string | undefined;
  try {
    if (keepable.length > 0) keep(hindsight.store, line, keepable);
  } catch (error) {
    failure = causeOf(error);
  }
  if (sealed.length > 0) dropEverywhere(hindsight.store, sealed);
  const news = outcomes.filter(({ isNews }) => isNews);
  const kept = new Set(keepable.map(({ entry }) => entry.path));
  return {
    note: news.length > 0 ? describe(news, line, failure) : undefined,
    passedOver: changes.map(({ entry }) => entry.path).filter((path) => !kept.has(path)),
    isKept: !failure,
  };
}
