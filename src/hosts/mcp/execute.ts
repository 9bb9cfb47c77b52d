import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import type { Environment } from "../../base/os/places.ts";
import { findProgram } from "../../base/os/programs.ts";
import { cappedText } from "./capped-text.ts";

const OUTPUT_CHARACTERS = 20_000;
/** How long to wait for output once the group is dead. A process that has left the group may hold the pipe for ever. */
const DRAIN_MILLISECONDS = 250;
/** Listed by name, since no list could name every variable that holds a secret. */
const HARMLESS_VARIABLE = /^(PATH|HOME|USER|LOGNAME|LANG|LANGUAGE|LC_(ALL|CTYPE|COLLATE|MESSAGES|TIME)|TZ|TMPDIR)$/;

export interface Job {
  readonly command: string;
  readonly cwd: string;
  readonly milliseconds: number;
  readonly env: Environment;
  readonly passEnv: readonly string[];
  readonly signal: AbortSignal;
}

export interface Outcome {
  readonly succeeded: boolean;
  readonly ending: string;
  /** stdout and stderr, in the order they came. */
  readonly output: string;
}

const runningGroups = new Set<number>();

function endGroup(leader: number): void {
  runningGroups.delete(leader);
  try {
    process.kill(-leader, "SIGKILL");
  } catch {
    // It has ended already.
  }
}

export const endAllCommands = (): void => runningGroups.forEach(endGroup);

/** Runs a line in a process group of its own, and leaves nothing of that group running. */
export async function execute({ command, cwd, milliseconds, env, passEnv, signal }: Job): Promise<Outcome> {
  signal.throwIfAborted();
  const visible = Object.entries(env).filter(([name]) => HARMLESS_VARIABLE.test(name) || passEnv.includes(name));
  // Lines are judged as bash would read them.
  const shell = execa(findProgram("bash", env) ?? "/bin/sh", ["-c", "--", command], {
    cwd,
    env: { TERM: "dumb", ...Object.fromEntries(visible) },
    extendEnv: false,
    stdin: "ignore",
    all: true,
    buffer: false,
    detached: true,
    reject: false,
  });
  if (shell.pid === undefined)
    return { succeeded: false, ending: `Could not start: ${(await shell).code}`, output: "" };

  runningGroups.add(shell.pid);
  const output = cappedText(OUTPUT_CHARACTERS);
  shell.all.setEncoding("utf8").on("data", output.add);
  const outcome = await Promise.race([
    once(shell, "exit").then(([code, killer]) => ({
      succeeded: code === 0,
      ending: killer ? `Ended by ${killer}` : `Exit code: ${code}`,
    })),
    sleep(milliseconds, `Timed out after ${milliseconds} ms`, { signal, ref: false })
      .catch(() => "Cancelled")
      .then((ending) => ({ succeeded: false, ending })),
  ]);
  endGroup(shell.pid);
  await Promise.race([shell, sleep(DRAIN_MILLISECONDS)]);
  for (const stream of [shell.stdout, shell.stderr]) stream.destroy();
  return { ...outcome, output: output.text() };
}
