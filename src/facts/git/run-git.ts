import { nameFromBytes } from "../../base/os/file-names.ts";
import type { Environment, Places } from "../../base/os/places.ts";
import { findProgram } from "../../base/os/programs.ts";
import { runProgram } from "../../base/os/run-program.ts";
import { OUT_OF_TIME, TOO_MANY_FILES, type Unknown } from "../unknown.ts";

// No switch turns off a repository's filters, so a command that reads working files (status, hash-object) is given
// `withoutFilters` from settings.ts. The others read only refs, objects, the index or names, as `diff-index --cached` does.
const SAFE_OPTIONS = [
  "--no-pager",
  ...["core.fsmonitor=", "core.hooksPath=/dev/null", "core.quotePath=false"].flatMap((setting) => ["-c", setting]),
];

const MAX_OUTPUT = 2 ** 27;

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

/** Undefined when git exits with 1, which is its way to say "no" or "none". */
export function runGit(
  cwd: string,
  args: readonly string[],
  places: Places,
  env: Environment,
  timeout: number,
): string | Unknown | undefined {
  // The system's git comes first: PATH may lead into the repository.
  const git = findProgram("git", {}) ?? findProgram("git", env);
  if (!git) return { why: "git is not installed" };
  const { status, isLate, stdout, stderr } = runProgram(git, ["-C", cwd, ...SAFE_OPTIONS, ...args], {
    // The user's own settings say which files are ignored.
    env: {
      ...SAFE_ENVIRONMENT,
      HOME: places.home,
      XDG_CONFIG_HOME: places.configHome,
      GIT_CONFIG_SYSTEM: `${places.systemRoot}/etc/gitconfig`,
      ...(env.GIT_CONFIG_GLOBAL && { GIT_CONFIG_GLOBAL: env.GIT_CONFIG_GLOBAL }),
    },
    timeout,
    maxBuffer: MAX_OUTPUT,
  });
  if (isLate) return OUT_OF_TIME;
  if (status === null) return stdout?.length >= MAX_OUTPUT ? TOO_MANY_FILES : { why: "git did not finish" };
  if (status > 1) return { why: stderr.includes("safe.directory") ? "another user owns it" : "git could not read it" };
  return status === 0 ? nameFromBytes(stdout) : undefined;
}
