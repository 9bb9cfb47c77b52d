// The terminal starts a handler with Python's `subprocess`. This makes up for the ways in which Node's start differs.
import { spawnSync } from "node:child_process";
import { accessSync, closeSync, constants, existsSync, openSync, readSync } from "node:fs";
import { resolve } from "node:path";

const IGNORING_SIGCHLD = ["/usr/bin/env", "--ignore-signal=CHLD"] as const;

let canIgnoreSigchld: boolean | undefined;

/**
 * The arguments for `/bin/sh`. Node would give the handler sockets, on which `/dev/stdin` cannot be opened, where the
 * terminal gives it pipes. Only GNU's `env` can ignore a signal, so on a system without it the default stays.
 */
export function startLine(argv: readonly string[], ignoresSigchld: boolean): string[] {
  const [env, option] = IGNORING_SIGCHLD;
  if (ignoresSigchld) canIgnoreSigchld ??= spawnSync(env, [option, env]).status === 0;
  // `env` would take such a program for a variable.
  const wrapper = ignoresSigchld && canIgnoreSigchld && !argv[0]?.includes("=") ? IGNORING_SIGCHLD : [];
  return ["-c", 'command -p cat | exec "$@" | command -p cat', "sh", ...wrapper, ...argv];
}

function startOf(path: string): string {
  const [file, bytes] = [openSync(path, "r"), Buffer.alloc(256)];
  try {
    return bytes.toString("latin1", 0, readSync(file, bytes));
  } finally {
    closeSync(file);
  }
}

/** Why the terminal could not start `program`. A shell would run a script that has no `#!` line, and Python does not. */
export function whyNotStarted(program: string, searchPath = "/bin:/usr/bin", cwd = "."): string | undefined {
  const folders = program.includes("/") ? [""] : searchPath.split(":");
  const path = folders.map((folder) => resolve(cwd, folder, program)).find((each) => existsSync(each));
  if (!path) return "no such program";
  try {
    accessSync(path, constants.X_OK);
    const start = startOf(path);
    const interpreter = /^#![ \t]*([^ \t\n]*)/.exec(start)?.[1];
    if (interpreter === undefined) return start.includes("\0") ? undefined : "it has no #! line";
    return existsSync(interpreter) ? undefined : `its #! line names ${JSON.stringify(interpreter)}, which is missing`;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code;
  }
}
