import type { Environment, Places } from "../../system/places.ts";
import { findProgram } from "../../system/programs.ts";

// No switch turns off a repository's clean and process filters. So git is given only commands that never read the
// content of a working file: rev-list, for-each-ref, ls-files, diff-index --cached, check-ignore and clean --dry-run.
const SAFE_OPTIONS = [
  "--no-pager",
  ...["core.fsmonitor=", "core.hooksPath=/dev/null", "core.quotePath=false"].flatMap((setting) => ["-c", setting]),
];

const SAFE_ENVIRONMENT = {
  LC_ALL: "C",
  GIT_OPTIONAL_LOCKS: "0",
  GIT_NO_LAZY_FETCH: "1",
  // Stops a partial clone from fetching where git is too old to know the variable above.
  GIT_ALLOW_PROTOCOL: "",
  GIT_TRACE2: "0",
  GIT_TRACE2_EVENT: "0",
  GIT_TRACE2_PERF: "0",
};

interface SpawnOptions {
  env: Environment;
  timeout: number;
  killSignal: "SIGKILL";
  maxBuffer: number;
  stdio: ["ignore", "pipe", "ignore"];
}

declare const Bun:
  | { spawnSync(argv: string[], options: SpawnOptions): { success: boolean; stdout: Buffer } }
  | undefined;

/** Bun's own call saves half a millisecond of the two that git costs. */
async function loadSpawn() {
  if (typeof Bun !== "undefined") return Bun.spawnSync;
  const { spawnSync } = await import("node:child_process");
  return ([program = "", ...args]: string[], options: SpawnOptions) => {
    const { status, stdout } = spawnSync(program, args, options);
    return { success: status === 0, stdout };
  };
}

export async function runGit(
  cwd: string,
  args: readonly string[],
  { places, env, timeLeft }: { places: Places; env: Environment; timeLeft: () => number },
): Promise<string | undefined> {
  // The system's git comes first: PATH may lead into the repository.
  const git = findProgram("git", {}) ?? findProgram("git", env);
  const spawn = await loadSpawn();
  const timeout = Math.floor(timeLeft());
  if (!git || timeout < 1) return undefined;
  const { success, stdout } = spawn([git, "-C", cwd, ...SAFE_OPTIONS, ...args], {
    // The user's own settings say which files are ignored.
    env: {
      ...SAFE_ENVIRONMENT,
      HOME: places.home,
      XDG_CONFIG_HOME: places.configHome,
      GIT_CONFIG_SYSTEM: `${places.systemRoot}/etc/gitconfig`,
    },
    timeout,
    killSignal: "SIGKILL",
    maxBuffer: 2 ** 21,
    stdio: ["ignore", "pipe", "ignore"],
  });
  return success ? stdout.toString() : undefined;
}
