// When open lines are looked at: at their seat's next line, when one has ended, and for whoever asks about the store.

import type { Caller } from "../../model/caller.ts";
import { handOver } from "../copies/store/owner.ts";
import { fingerprint } from "../state/fingerprint.ts";
import type { Line } from "../types.ts";
import { comparer } from "./changes.ts";
import { close, lookerAt } from "./look.ts";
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

/** Newest first, so that what a later line took is not laid at an earlier one's door. */
async function notesOn(store: string, lines: readonly OpenLine[], looker: Looker): Promise<string[]> {
  const look = lookerAt(store, looker);
  const notes: string[] = [];
  for (const [at, line] of lines.entries()) {
    const note = await look(line, at < MOST_WAITING || line.jobs ? "next" : "surplus");
    if (note) notes.push(`${note}\nThat was an earlier line: ${line.command}`);
  }
  handOver(store);
  return notes;
}

function isUntouched(store: string, line: OpenLine): boolean {
  const { changes, holdings } = comparer(store)(line);
  return changes.length === 0 && !holdings.some(({ entries }) => entries.some((entry) => "fate" in entry));
}

export async function lookAtEarlier(store: string, line: Line, caller: Caller): Promise<Earlier> {
  const open = readOpenLines(store, openFilesFor(store, caller));
  const own = fingerprintOf(line, caller);
  // An opaque line that has changed nothing may well have run, and have written files that are its output.
  const mayNotHaveRun = ({ audience, isOpaque, call, lookedAt }: OpenLine) =>
    (audience !== caller.audience || !isOpaque) && !call && !lookedAt;
  const twin = open.find((each) => each.fingerprint === own && mayNotHaveRun(each) && isUntouched(store, each));
  const others = open.filter((each) => each !== twin && each.seat === seatOf(caller));
  return { note: (await notesOn(store, others, caller)).join("\n") || undefined, twin };
}

/** Looks at the line that has ended in the caller's seat, and at the jobs of earlier ones. */
export async function lookAtEnded(store: string, caller: Caller, isCancelled: boolean): Promise<string | undefined> {
  const open = readOpenLines(store, openFilesFor(store, caller)).filter(({ seat }) => seat === seatOf(caller));
  const ended = open.find(({ jobs, call }) => !jobs && call === caller.seat?.call);
  if (isCancelled) return ended && close(store, ended).then(() => undefined);
  const note = ended && (await lookerAt(store, caller)(ended, "ended"));
  const withJobs = open.filter(({ jobs }) => jobs);
  return [note, ...(await notesOn(store, withJobs, caller))].filter(Boolean).join("\n") || undefined;
}

/** Gives the lines that are still open afterwards, newest first. */
export async function lookAtAll(store: string, looker: Looker, isDue = (_: OpenLine) => true): Promise<OpenLine[]> {
  const look = lookerAt(store, looker);
  for (const line of readOpenLines(store, openFiles(store)).filter(isDue)) await look(line, "passing");
  return readOpenLines(store, openFiles(store));
}
