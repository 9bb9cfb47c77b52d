// When a seat's open lines are looked at: at its next line, when one has ended, and for whoever asks about the store.

import type { Caller } from "../../model/caller.ts";
import { handOver } from "../copies/store/owner.ts";
import { fingerprint } from "../state/fingerprint.ts";
import type { Line } from "../types.ts";
import { comparer } from "./changes.ts";
import { lookerAt, type Prompt } from "./look.ts";
import { type Looker, type OpenLine, readOpenLines } from "./open-lines.ts";
import { openFiles, openFilesFor, seatOf } from "./seats.ts";

/** Of one seat's lines that are never said to have ended, this many are waited for. */
const MOST_WAITING = 16;

export interface Earlier {
  /** What went while they ran. */
  readonly note: string | undefined;
  /** The same line, judged before and not yet run: by the terminal before the shell, or before its question was cancelled. */
  readonly twin: OpenLine | undefined;
}

export const fingerprintOf = ({ command, typed = command, cwd }: Line, { places }: Caller): string =>
  fingerprint(places, [typed.trim(), cwd]).slice(0, 16);

const joined = (notes: readonly (string | undefined)[]) => notes.filter(Boolean).join("\n") || undefined;

export async function lookAtEarlier(store: string, line: Line, caller: Caller): Promise<Earlier> {
  const open = readOpenLines(store, openFilesFor(store, caller));
  const [seat, own] = [seatOf(caller), fingerprintOf(line, caller)];
  const isHandedOn = (each: OpenLine) => each.audience === "terminal" && caller.audience === "shell";
  const isTwin = (each: OpenLine) =>
    each.fingerprint === own &&
    (isHandedOn(each) || each.isOpaque === false) &&
    !each.call &&
    !each.lookedAt &&
    isUntouched(each);
  function isUntouched(each: OpenLine): boolean {
    const { changes, holdings } = comparer(store)(each);
    return changes.length === 0 && !holdings.some(({ entries }) => entries.some((entry) => "fate" in entry));
  }
  const twin = open.find(isTwin);
  const look = lookerAt(store, caller);
  const notes: (string | undefined)[] = [];
  for (const [at, each] of open.filter((other) => other !== twin && other.seat === seat).entries()) {
    const note = await look(each, at < MOST_WAITING || each.jobs ? "next" : "surplus");
    notes.push(note && `${note}\nThat was an earlier line: ${each.command}`);
  }
  handOver(store);
  return { note: joined(notes), twin };
}

/** Looks at the line that has ended in the caller's seat, and at the jobs of earlier ones. */
export async function lookAtEnded(store: string, caller: Caller, ending: Prompt): Promise<string | undefined> {
  const [seat, call] = [seatOf(caller), caller.seat?.call];
  const open = readOpenLines(store, openFilesFor(store, caller)).filter((each) => each.seat === seat);
  const ended = open.find((each) => !each.jobs && each.call === call);
  const look = lookerAt(store, caller);
  const notes: (string | undefined)[] = [];
  if (ended) notes.push(await look(ended, ending));
  for (const each of open.filter(({ jobs }) => jobs)) {
    const note = await look(each, "next");
    notes.push(note && `${note}\nThat was an earlier line: ${each.command}`);
  }
  handOver(store);
  return joined(notes);
}

/** Gives the lines that are still open afterwards, newest first. */
export async function lookAtAll(store: string, looker: Looker, isDue = (_: OpenLine) => true): Promise<OpenLine[]> {
  const look = lookerAt(store, looker);
  for (const line of readOpenLines(store, openFiles(store)).filter(isDue)) await look(line, "passing");
  return readOpenLines(store, openFiles(store));
}
