import { closeSync, constants, lstatSync, openSync, readSync, realpathSync, type Stats, statSync } from "node:fs";
import type { Caller } from "../model/caller.ts";
import { runGit } from "./git/run-git.ts";
import { type Listing, listStart } from "./list-folder.ts";

/**
 * All that the look-ups can see of the machine. Nothing here writes or throws: what cannot be read, or is asked for
 * after the time is up, is undefined. Several look-ups ask about the same paths, so those answers are kept.
 */
export interface Probe {
  /** Put in front of `/proc`, `/sys` and `/dev`. */
  readonly systemRoot: string;
  isOutOfTime(): boolean;
  /** Of a symlink itself, not of what it points to. */
  stat(path: string): Stats | undefined;
  realPath(path: string): string | undefined;
  /** The first `limit` bytes of a regular file. */
  read(path: string, limit: number): Buffer | undefined;
  /** Up to `limit` entries of a folder. */
  list(folder: string, limit: number): Listing;
  /** The output of a git command that succeeds. See `run-git.ts` for which commands are safe. */
  git(cwd: string, args: readonly string[]): string | undefined;
}

// Leaves room within the promised 50 ms for the step that is under way when the time runs out.
const BUDGET_MS = 40;
// No terminal is frozen meanwhile, and Node needs longer to find what the compiled handler would.
const PREVIEW_BUDGET_MS = 1000;

function readStart(path: string, limit: number): Buffer | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  // Opening a FIFO blocks, and opening a device can have effects.
  if (!stats?.isFile()) return undefined;
  // Files in /proc report a size of 0.
  const buffer = Buffer.allocUnsafe(Math.min(stats.size || limit, limit));
  const file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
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

/** The real machine, for `budgetMs` from now. */
export function openProbe(
  { places, env, preview }: Pick<Caller, "places" | "env" | "preview">,
  budgetMs = preview ? PREVIEW_BUDGET_MS : BUDGET_MS,
): Probe {
  const deadline = performance.now() + budgetMs;
  const timeLeft = () => Math.ceil(deadline - performance.now());
  function attempt<T>(look: (timeout: number) => T): T | undefined {
    const timeout = timeLeft();
    try {
      return timeout > 0 ? look(timeout) : undefined;
    } catch {
      return undefined;
    }
  }
  function remembered<T>(look: (path: string) => T): (path: string) => T | undefined {
    const answers = new Map<string, T | undefined>();
    return (path) => {
      if (!answers.has(path))
        answers.set(
          path,
          attempt(() => look(path)),
        );
      return answers.get(path);
    };
  }
  return {
    systemRoot: places.systemRoot,
    isOutOfTime: () => timeLeft() <= 0,
    stat: remembered((path) => lstatSync(path, { throwIfNoEntry: false })),
    // Only the native one takes `link/..` as the kernel does.
    realPath: remembered((path) => realpathSync.native(path)),
    read: (path, limit) => attempt(() => readStart(path, limit)),
    list: (folder, limit) =>
      attempt((timeout) => listStart(folder, limit, timeout)) ?? { entries: [], isPartial: true },
    git: (cwd, args) => attempt((timeout) => runGit(cwd, args, places, env, timeout)),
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
