// A command's processes may leave its process group, as `timeout` does, or its session, as a daemon does.
import { attempt } from "../../base/attempt.ts";
import { allPids, processOf, procText } from "../../base/os/processes.ts";

/** Set to another value for each command, so that it marks whatever the command starts. */
export const MARK_VARIABLE = "SECONDLOOK_COMMAND";

/** It may have ended already. */
const kill = (pid: number) => attempt(() => process.kill(pid, "SIGKILL"));

const belongsTo = (pid: number, leader: number, mark: string) =>
  processOf(pid)?.session === leader || procText(`${pid}/environ`).includes(`${MARK_VARIABLE}=${mark}\0`);

/** Kills all that is in the session of `leader` or has its mark. Without /proc, that is only its process group. */
export function endProcesses(leader: number, mark: string): void {
  kill(-leader);
  const killed = new Set<number>();
  // One may start another while the list is read, so look until there is nothing new.
  for (;;) {
    const found = allPids().filter((pid) => !killed.has(pid) && belongsTo(pid, leader, mark));
    if (found.length === 0) return;
    for (const pid of found) {
      kill(pid);
      killed.add(pid);
    }
  }
}
