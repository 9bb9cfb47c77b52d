import { closeSync, existsSync, mkdtempSync, openSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, isAbsolute, join } from "node:path";
import { execa, type StdinOption } from "execa";
import { attempt } from "../../base/attempt.ts";
import type { Environment } from "../../base/os/places.ts";
import type { CommandBackend } from "../backend.ts";
import type { Prompt } from "../prompt.ts";
import { reportedError } from "./envelope.ts";
import { callFor } from "./presets.ts";

const OUTPUT_LIMIT = 1_000_000;
/** How long output may still arrive after the program has ended. A daemon that it started can hold the pipe for ever. */
const DRAIN_MS = 100;
const ENDINGS = ["exit", "SIGTERM", "SIGINT", "SIGHUP"] as const;

/** The group may have ended already. */
const killGroup = (leader: number | undefined) => leader && attempt(() => process.kill(-leader, "SIGKILL"));

/** Runs `tidy` if this process ends before the returned function is called. */
function beforeEnding(tidy: () => void): () => void {
  const end = (cause: string | number) => {
    stopWatching();
    tidy();
    if (typeof cause === "string") process.kill(process.pid, cause);
  };
  const stopWatching = () => {
    for (const event of ENDINGS) process.off(event, end);
  };
  for (const event of ENDINGS) process.on(event, end);
  return stopWatching;
}

/** A program from npm needs the `node` beside it, and one that an upgrade has moved may still be on PATH. */
function locate(program: string, env: Environment) {
  if (!isAbsolute(program)) return { file: program, PATH: env.PATH };
  const PATH = [env.PATH ?? "/usr/bin:/bin", dirname(program)].join(":");
  return { file: existsSync(program) ? program : basename(program), PATH };
}

const lastLine = (output: string) => output.trim().split("\n").at(-1);

/** A file with no name. Node's own "pipe" is a socket, which a program cannot open as `/dev/stdin`. */
function asInput(text: string, path: string): number {
  const [writer, reader] = [openSync(path, "wx", 0o600), openSync(path, "r")];
  rmSync(path);
  writeFileSync(writer, text);
  closeSync(writer);
  return reader;
}

/** Runs a model's program in an empty private folder and its own process group, and returns what it prints. */
export async function askCommand(backend: CommandBackend, prompt: Prompt, env: Environment, signal: AbortSignal) {
  const call = callFor(backend, prompt);
  const { file, PATH } = locate(backend.program, env);
  const folder = mkdtempSync(join(tmpdir(), "secondlook-judge-"));
  const input = asInput(call.input, join(folder, "prompt"));
  const child = execa(file, call.args, {
    cwd: folder,
    env: { ...env, ...call.env, PATH, PWD: folder, OLDPWD: undefined },
    extendEnv: false,
    stdin: input as StdinOption,
    detached: true,
    maxBuffer: OUTPUT_LIMIT,
    cancelSignal: signal,
    killSignal: "SIGKILL",
    reject: false,
  });
  closeSync(input);
  const tidy = () => {
    killGroup(child.pid);
    rmSync(folder, { recursive: true, force: true, maxRetries: 2 });
  };
  const stopWatching = beforeEnding(tidy);
  child.once("exit", () => {
    killGroup(child.pid);
    setTimeout(() => child.stdio.map((stream) => stream?.destroy()), DRAIN_MS).unref();
  });

  const { stdout = "", stderr = "", exitCode, code, isMaxBuffer, signal: killedBy } = await child;
  stopWatching();
  tidy();
  if (isMaxBuffer) throw new Error("printed too much");
  if (exitCode === 0) return stdout;
  if (code === "ENOENT") throw new Error("not found");
  const said = reportedError(stdout) ?? (lastLine(stderr) || lastLine(stdout));
  throw new Error(said || `ended with ${code ?? killedBy ?? `status ${exitCode}`}`);
}
