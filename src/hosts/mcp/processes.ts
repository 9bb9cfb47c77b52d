// A command's processes may leave its process group, as `timeout` does, or its session, as a daemon does.
import { readFileSync } from "node:fs";
import { attempt, rethrowFault } from "../../base/attempt.ts";
import { listFolder } from "../../base/os/files.ts";

/** Set to another value for each command, so that it marks whatever the command starts. */
export const MARK_VARIABLE = "SECONDLOOK_COMMAND";

/** It may have ended already. */
const kill = (pid: number) => attempt(() => process.kill(pid, "SIGKILL"));

function belongsTo(pid: number, leader: number, mark: string): boolean {
  try {
    const status = readFileSync(`/proc/${pid}/stat`, "latin1");
    // These fields follow the program's name, which may hold anything.
    const [_state, _parent, _group, session] = status.slice(status.lastIndexOf(")") + 2).split(" ");
    return Number(session) === leader || readFileSync(`/proc/${pid}/environ`).includes(`${MARK_VARIABLE}=${mark}\0`);
  } catch (error) {
    rethrowFault(error);
    return false;
  }
}

/** Kills all that is in the session of `leader` or has its mark. Without /proc, that is only its process group. */
export function endProcesses(leader: number, mark: string): void {
  kill(-leader);
  const killed = new Set<number>();
  // One may start another while the list is read, so look until there is nothing new.
  for (;;) {
    const pids = listFolder("/proc").map(Number).filter(Number.isInteger);
    const found = pids.filter((pid) => !killed.has(pid) && belongsTo(pid, leader, mark));
    if (found.length === 0) return;
    for (const pid of found) {
      kill(pid);
      killed.add(pid);
    }
  }
}
