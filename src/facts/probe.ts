import { closeSync, constants, lstatSync, openSync, readSync, realpathSync, type Stats, statSync } from "node:fs";
import { rethrowFault } from "../base/attempt.ts";
import { nameFromBytes, onDisk } from "../base/os/file-names.ts";
import { findProgram } from "../base/os/programs.ts";
import { runProgram } from "../base/os/run-program.ts";
import type { Caller } from "../model/caller.ts";
import { runGit } from "./git/run-git.ts";
import { type FolderListing, listStart } from "./list-folder.ts";
import { isUnknown, OUT_OF_TIME, type ProbeAnswer, TOO_MANY_FILES, type Unknown, unknownFrom } from "./unknown.ts";

/**
 * All that the look-ups can see of the machine. Nothing here writes. What is absent is undefined, and so is
 * what is unreadable, refused or asked for too late: `answer` tells those apart.
 */
export interface Probe {
  /** Put in front of `/proc`, `/sys` and `/dev`. */
  readonly systemRoot: string;
  /** Runs a look-up, and says whether anything that it asked went unanswered. An outer `answer` hears of that too. */
  answer<Found>(look: () => Found): ProbeAnswer<Found>;
  /** Marks the answer under way as incomplete, for a look-up that stops at a limit of its own. */
  giveUp(unknown: Unknown): undefined;
  /** If so, the answer under way is incomplete. */
  isOutOfTime(): boolean;
  /** Of a symlink itself, not of what it points to. */
  stat(path: string): Stats | undefined;
  realPath(path: string): string | undefined;
  /** The first `limit` bytes of a regular file. */
  read(path: string, limit: number): Buffer | undefined;
  /** Up to `limit` entries of a folder. If there are more, the answer under way is incomplete. */
  list(folder: string, limit: number): FolderListing;
  /** The output of a git command, or undefined for git's "no". See `run-git.ts` for which commands are safe. */
  git(cwd: string, args: readonly string[]): string | undefined;
  /** The output of one of the system's programs that only reads, such as `tar -t`. It gets no variables. */
  output(program: string, args: readonly string[]): string | undefined;
  /** What `find` prints with `-print0`, as far as it gets. See `files/find.ts` for which arguments are safe. */
  find(cwd: string, args: readonly string[]): string[];
}

// Leaves room within the promised second for the step that is under way when the time runs out.
const BUDGET_MS = 900;

function readStart(path: string, limit: number): Buffer | undefined {
  const stats = statSync(onDisk(path), { throwIfNoEntry: false });
  // Opening a FIFO blocks, and opening a device can have effects.
  if (!stats?.isFile()) return undefined;
  // Files in /proc report a size of 0.
  const buffer = Buffer.allocUnsafe(Math.min(stats.size || limit, limit));
  const file = openSync(onDisk(path), constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    let length = 0;
    for (let count = 1; count > 0 && length < buffer.length; length += count) {
      count = readSync(file, buffer, length, buffer.length - length, null);
    }
    return buffer.subarray(0, length);
  } finally {
    closeSync(file);
  }
}

function outputOf(program: string, args: readonly string[], timeout: number): string | Unknown {
  const path = findProgram(program, {});
  if (!path) return { why: `${program} is not installed` };
  const { status, isLate, stdout } = runProgram(path, args, { env: {}, timeout, maxBuffer: 2 ** 24 });
  if (isLate) return OUT_OF_TIME;
  return status === 0 ? nameFromBytes(stdout) : { why: `${program} could not read it` };
}

function runFind(cwd: string, args: readonly string[], timeout: number): ProbeAnswer<string[]> {
  const path = findProgram("find", {});
  if (!path) return { found: [], unknown: { why: "find is not installed" } };
  const limits = { env: { LC_ALL: "C.UTF-8" }, cwd, timeout, maxBuffer: 2 ** 23 };
  const { status, isLate, stdout, stderr } = runProgram(path, args, limits);
  const found = nameFromBytes(stdout).split("\0").slice(0, -1);
  if (status === null) return { found, unknown: isLate ? OUT_OF_TIME : TOO_MANY_FILES };
  const why = stderr.includes("Permission denied") ? "permission was denied" : "find reported an error";
  return { found, unknown: status === 0 ? undefined : { why } };
}

/** The real machine, for `budgetMs` from now. */
export function openProbe({ places, env }: Pick<Caller, "places" | "env">, budgetMs = BUDGET_MS): Probe {
  const deadline = performance.now() + budgetMs;
  const timeLeft = () => Math.ceil(deadline - performance.now());
  let unknown: Unknown | undefined;

  function attempt<T>(look: (timeout: number) => T | Unknown): T | Unknown | undefined {
    const timeout = timeLeft();
    try {
      return timeout > 0 ? look(timeout) : OUT_OF_TIME;
    } catch (error) {
      rethrowFault(error);
      return unknownFrom(error);
    }
  }
  /** Notes a result that is unknown against the answer under way. */
  function known<T>(result: T | Unknown): T | undefined {
    if (!isUnknown(result)) return result;
    unknown ??= result;
    return undefined;
  }
  // Several look-ups ask the same questions.
  const results = new Map<string, unknown>();
  function once<T>(question: string, look: (timeout: number) => T | Unknown): T | undefined {
    if (!results.has(question)) results.set(question, attempt(look));
    return known(results.get(question) as T | Unknown | undefined);
  }

  return {
    systemRoot: places.systemRoot,
    answer(look) {
      const outer = unknown;
      unknown = undefined;
      const answer = { found: look(), unknown };
      unknown = outer ?? unknown;
      return answer;
    },
    giveUp: known<undefined>,
    isOutOfTime() {
      const isOut = timeLeft() <= 0;
      if (isOut) known(OUT_OF_TIME);
      return isOut;
    },
    stat: (path) => once(`stat ${path}`, () => lstatSync(onDisk(path), { throwIfNoEntry: false })),
    // Only the native one takes `link/..` as the kernel does.
    realPath: (path) => once(`real ${path}`, () => nameFromBytes(realpathSync.native(onDisk(path), "buffer"))),
    read: (path, limit) => known(attempt(() => readStart(path, limit))),
    list(folder, limit) {
      const result = attempt((timeout) => listStart(folder, limit, timeout));
      const listing = known(result) ?? { entries: [], isPartial: result !== undefined };
      if (listing.isPartial) known(TOO_MANY_FILES);
      return listing;
    },
    git: (cwd, args) => once(["git", cwd, ...args].join("\0"), (timeout) => runGit(cwd, args, places, env, timeout)),
    output: (program, args) => known(attempt((timeout) => outputOf(program, args, timeout))),
    find(cwd, args) {
      const answer = known(attempt((timeout) => runFind(cwd, args, timeout)));
      known(answer?.unknown);
      return answer?.found ?? [];
    },
  };
}

/** The start of a text file; empty when there is none. */
export const textOf = (probe: Probe, path: string, limit = 256 * 1024): string =>
  probe.read(path, limit)?.toString() ?? "";

/** A symlink to a folder is none. */
export const isFolder = (probe: Probe, path: string): boolean => probe.stat(path)?.isDirectory() === true;

/** What `look` finds for each item, for as long as the time lasts. */
export const inTime = <Item, Found>(
  probe: Probe,
  items: readonly Item[],
  look: (item: Item) => Found | readonly Found[],
): Found[] => items.flatMap((item) => (probe.isOutOfTime() ? [] : look(item)));
