// Which files are a command's own output. When a line has ended, its mirror notes when it ran. The next checkpoint gives
// the files that were written in that time to that line's commands.

import { appendFileSync, rmSync, type Stats } from "node:fs";
import { attempt } from "../../base/attempt.ts";
import { readText } from "../../base/os/files.ts";
import type { Analysis } from "../../model/analysis.ts";
import type { Caller } from "../../model/caller.ts";
import { isComplete } from "../../programs/complete.ts";
import { PRIVATE_FILE } from "../state/files.ts";
import { fingerprint } from "../state/fingerprint.ts";

/** A file's times come from a coarse clock, which lags behind ours. */
export const CLOCK_LAG = 12;
const MOST_MAKERS = 8;

export interface Run {
  readonly from: number;
  readonly to: number;
  readonly makers: readonly string[];
  /** The paths that the line itself spells out. What it writes there is a person's or a model's work. */
  readonly typed: readonly string[];
}

/** `npm run build` and `npm test` are one command here. `python3 a.py` and `python3 b.py` are two. */
export function makersOf({ invocations }: Analysis, { places }: Caller): string[] {
  const typed = invocations.filter(({ script }) => !script);
  const wrappers = new Set(typed.map(({ parent }) => parent));
  const makers = typed.filter((each) => !wrappers.has(each) && !isComplete(each)).slice(0, MOST_MAKERS);
  return makers.map(({ program, args }) => {
    const operand = args.find(({ text }) => !text.startsWith("-"))?.text ?? "";
    return fingerprint(places, [program, /\w\.\w/.test(operand) ? operand : ""]).slice(0, 12);
  });
}

export const noteRun = (mirror: string, run: Run): void =>
  attempt(() => appendFileSync(`${mirror}/runs`, `${JSON.stringify(run)}\n`, PRIVATE_FILE));

/** Gives a way to find the makers of a file that is new, or has changed. Notes that `areUsedUp` are taken away. */
export function takeRuns(
  mirror: string,
  areUsedUp: boolean,
): (path: string, stats: Stats) => readonly string[] | undefined {
  const notes = readText(`${mirror}/runs`)?.split("\n").slice(0, -1) ?? [];
  if (notes.length > 0 && areUsedUp) rmSync(`${mirror}/runs`, { force: true });
  const runs = notes.flatMap((note) => attempt((): Run => JSON.parse(note)) ?? []);
  return (path, { mtimeMs, ctimeMs, birthtimeMs }) => {
    // Our times are whole milliseconds, and a file's are finer.
    const isDuring = ({ from, to }: Run, time: number) => time >= from - CLOCK_LAG && Math.floor(time) <= to;
    // A file that was only moved has a new change time too.
    const run = runs.findLast(
      (each) => isDuring(each, ctimeMs) && (isDuring(each, mtimeMs) || isDuring(each, birthtimeMs)),
    );
    return run?.typed.includes(path) ? undefined : run?.makers;
  };
}
