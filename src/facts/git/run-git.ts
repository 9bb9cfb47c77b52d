import type { Environment, Places } from "../../base/os/places.ts";
import { findProgram } from "../../base/os/programs.ts";
import { runProgram } from "../runtime.ts";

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

export function runGit(
  cwd: string,
  args: readonly string[],
  places: Places,
  env: Environment,
  timeout: number,
): string | undefined {
  // The system's git comes first: PATH may lead into the repository.
  const git = findProgram("git", {}) ?? findProgram("git", env);
  if (!git) return undefined;
  const { success, stdout } = runProgram(git, ["-C", cwd, ...SAFE_OPTIONS, ...args], {
    // The user's own settings say which files are ignored.
    env: {
      ...SAFE_ENVIRONMENT,
      HOME: places.home,
      XDG_CONFIG_HOME: places.configHome,
      GIT_CONFIG_SYSTEM: `${places.systemRoot}/etc/gitconfig`,
    },
    timeout,
    maxBuffer: 2 ** 21,
  });
  return success ? stdout.toString() : undefined;
}
