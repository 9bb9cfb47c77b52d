import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import type { Environment } from "../../base/os/places.ts";
import { findProgram } from "../../base/os/programs.ts";
import { cappedText } from "./capped-text.ts";
import { endProcesses, MARK_VARIABLE } from "./processes.ts";

const OUTPUT_CHARACTERS = 20_000;
/** How long to wait for output once the command has ended. A process that got away may hold the pipe for ever. */
const DRAIN_MILLISECONDS = 250;
/** Listed by name, since no list could name every variable that holds a secret. */
const HARMLESS_VARIABLES = [
  ...["PATH", "HOME", "USER", "LOGNAME", "TZ", "TMPDIR"],
  ...["LANG", "LANGUAGE", "LC_ALL", "LC_CTYPE", "LC_COLLATE", "LC_MESSAGES", "LC_TIME"],
];

/** What a command sees of the server's environment. */
export function commandEnvironment(env: Environment, passEnv: readonly string[]): Environment {
  const visible = Object.entries(env).filter(([name]) => HARMLESS_VARIABLES.includes(name) || passEnv.includes(name));
  return { TERM: "dumb", ...Object.fromEntries(visible) };
}

export interface Job {
  readonly command: string;
  readonly cwd: string;
  readonly milliseconds: number;
  readonly env: Environment;
  readonly signal: AbortSignal;
}

export interface Execution {
  readonly succeeded: boolean;
  readonly ending: string;
  /** stdout and stderr, in the order they came. */
  readonly output: string;
}

/** For each command that is running, what ends it. */
const running = new Set<() => void>();

export function endAllCommands(): void {
  for (const end of running) end();
}

/** Runs a line in a session of its own, and leaves nothing running that it started. */
export async function execute({ command, cwd, milliseconds, env, signal }: Job): Promise<Execution> {
  signal.throwIfAborted();
  const mark = randomUUID();
  // Lines are judged as bash would read them.
  const shell = execa(findProgram("bash", env) ?? "/bin/sh", ["-c", "--", command], {
    cwd,
    env: { ...env, [MARK_VARIABLE]: mark },
    extendEnv: false,
    stdin: "ignore",
    all: true,
    buffer: false,
    detached: true,
    reject: false,
  });
  const { pid } = shell;
  if (pid === undefined) return { succeeded: false, ending: `Could not start: ${(await shell).code}`, output: "" };

  const end = () => endProcesses(pid, mark);
  running.add(end);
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
  end();
  running.delete(end);
  await Promise.race([shell, sleep(DRAIN_MILLISECONDS)]);
  for (const stream of [shell.stdout, shell.stderr]) stream.destroy();
  return { ...outcome, output: output.text() };
}
