// Whether a line is still running.

import { allPids, folderOf, newestPid, type Process, processOf } from "../../base/os/processes.ts";
import { isAtOrInside } from "../../base/paths.ts";
import type { OpenLine } from "./open-lines.ts";

const NO_TERMINAL = -1;

function startedSince(pid: number): Process[] {
  const newest = newestPid();
  const isNew = (each: number) => (pid <= newest ? each > pid && each <= newest : each > pid || each <= newest);
  return allPids()
    .filter(isNew)
    .flatMap((each) => processOf(each) ?? []);
}

/** The processes that the line has started and that are alive, as far as can be told. */
export function jobsOf(line: OpenLine): Process[] {
  if (line.jobs) return line.jobs.flatMap((pid) => processOf(pid) ?? []);
  const started = new Map(startedSince(line.newestPid).map((each) => [each.pid, each]));
  // This process, and those through which the host has started it, are none of the line's.
  for (let own = started.get(process.pid); own; own = started.get(own.parent)) started.delete(own.pid);
  const shell = line.shell === undefined ? undefined : processOf(line.shell);
  const isLines = ({ pid, session, group, foreground }: Process) =>
    shell && session === shell.session
      ? group !== shell.group
      : // A process that has left its shell, or has none, is told by its folder.
        (!shell || foreground === NO_TERMINAL) && line.roots.some((root) => isAtOrInside(folderOf(pid) ?? "", root));
  return [...started.values()].filter(isLines);
}

export const isInForeground = ({ group, foreground }: Process): boolean => group === foreground;
