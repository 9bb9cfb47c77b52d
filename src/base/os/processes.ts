// What Linux shows of processes. Elsewhere there seem to be none.

import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { attempt } from "../attempt.ts";
import { errorCode } from "./files.ts";

export interface Process {
  readonly pid: number;
  readonly parent: number;
  readonly group: number;
  readonly session: number;
  /** The group that has its terminal. */
  readonly foreground: number;
}

// A process can end at any moment, and another user's keeps its links to itself.
export const procText = (path: string): string => attempt(() => readFileSync(`/proc/${path}`, "utf8")) ?? "";
export const procLink = (path: string): string | undefined => attempt(() => readlinkSync(`/proc/${path}`));
export const procNames = (folder: string): string[] => attempt(() => readdirSync(`/proc/${folder}`)) ?? [];

export const wordsOf = (pid: number): string[] => procText(`${pid}/cmdline`).split("\0").slice(0, -1);

/** Undefined if it has ended. */
export function processOf(pid: number): Process | undefined {
  const status = procText(`${pid}/stat`);
  // The name before the bracket may hold anything.
  const [state, ...fields] = status.slice(status.lastIndexOf(")") + 2).split(" ");
  const [parent = 0, group = 0, session = 0, , foreground = 0] = fields.map(Number);
  return state && state !== "Z" ? { pid, parent, group, session, foreground } : undefined;
}

export const allPids = (): number[] => procNames("").map(Number).filter(Boolean);

/** The number that the newest process got. They count up, and start again when they run out. */
export const newestPid = (): number => Number(procText("loadavg").split(" ")[4]) || 0;

export const folderOf = (pid: number): string | undefined => procLink(`${pid}/cwd`);

/** The paths of a process's open files. One that has been deleted ends in ` (deleted)`. */
export const filesOpenIn = (pid: number): string[] =>
  procNames(`${pid}/fd`).flatMap((number) => procLink(`${pid}/fd/${number}`) ?? []);

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}
