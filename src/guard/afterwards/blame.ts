// Whose doing a change is. Nothing records that, so it is told by when it happened and by what else was running.

import { attempt } from "../../base/attempt.ts";
import { basename, foldersUpFrom, parentOf } from "../../base/paths.ts";
import { isBuiltName, isDocumentName } from "../../model/build-output.ts";
import { CLOCK_LAG } from "../checkpoints/runs.ts";
import { LINES_START, SHORT_RUN } from "../copies/limits.ts";
import { databaseOf } from "../copies/store/databases.ts";
import { type Entry, lookAt } from "../copies/store/entry.ts";
import { type Copy, entriesOf, readCopies } from "../copies/store/records.ts";
import type { Change } from "./changes.ts";
import type { OpenLine } from "./open-lines.ts";

const LINES_END = 5000;

/** The latest that it can have happened. */
export function timeOf({ entry, now }: Change, line: OpenLine): number {
  if (now) return now.ctimeMs;
  const above = [...foldersUpFrom(parentOf(entry.path))].flatMap((folder) => attempt(() => lookAt(folder)) ?? []);
  const remade = above.map(({ birthtimeMs }) => birthtimeMs).filter((time) => time >= line.time - CLOCK_LAG);
  return Math.min(above[0]?.mtimeMs ?? Date.now(), ...remade);
}

/** `hasJustEnded` if the host has said so. Otherwise the line may have ended long ago, or be running still. */
export function happenedWithLine(time: number, line: OpenLine, hasJustEnded: boolean, isLoss: boolean): boolean {
  const [now, delay] = [Date.now(), time - line.time];
  if (hasJustEnded) return now - line.time < SHORT_RUN || delay < LINES_START || now - time < LINES_END;
  if (!isLoss) return !line.lookedAt && delay < LINES_START;
  return delay < (line.jobs ? LINES_START : SHORT_RUN);
}

/** What later lines are known to have taken. Of two that overlap briefly, nobody knows which it was, so both are told. */
export function takenByOthers(store: string, line: OpenLine): Map<string, Entry> {
  const isLater = ({ id, time, isUnforeseen }: Copy) =>
    id !== line.id && time >= line.time && (!isUnforeseen || line.lookedAt || time - line.time > LINES_START / 2);
  const entries = readCopies(store, line.time - CLOCK_LAG)
    .filter(isLater)
    .flatMap(entriesOf);
  return new Map(entries.map((entry) => [entry.path, entry]));
}

/** Whether a tool made the file, and this line may be expected to make it again or to clear it away. */
export function isOwnOutput({ entry }: Change, line: OpenLine): boolean {
  const { path, makers, standing, isOutput } = entry;
  if (isOutput || databaseOf(path) !== path) return true;
  // An editor's or a formatter's backup.
  if (line.isCleanUp && path.endsWith("~") && attempt(() => lookAt(path.slice(0, -1)))) return true;
  if (!makers) return false;
  const name = basename(path);
  const isByProduct = standing === "ignored" ? !isDocumentName(name) : name.includes(".") && isBuiltName(name);
  return line.isCleanUp || isByProduct || makers.some((maker) => line.makers.includes(maker));
}
