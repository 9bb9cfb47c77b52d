import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { execa } from "execa";

/** Where the home folder is seen from inside. The guard would take files in the temp folder for scratch. */
const HOME = "/home/case";
export const PROJECT = `${HOME}/project`;
const MOST_MILLISECONDS = 600_000;

/** A scratch home folder. What runs in it can change nothing else, and reaches no network, socket or other process. */
export function openSandbox(visible: readonly string[], variables: Record<string, string | undefined>) {
  const home = mkdtempSync(join(tmpdir(), "secondlook-losses-"));
  mkdirSync(`${home}/project`);
  const walls = [
    ...["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"],
    ...["/home", "/tmp", "/run"].flatMap((folder) => ["--tmpfs", folder]),
    ...[homedir(), ...visible].flatMap((folder) => ["--ro-bind", folder, folder]),
    ...["--bind", home, HOME, "--chdir", PROJECT],
    ...["--unshare-all", "--cap-drop", "ALL", "--new-session", "--die-with-parent"],
  ];
  const env = { HOME, LANG: "C.UTF-8", GIT_CONFIG_NOSYSTEM: "1", ...variables };

  function write(path: string, content: string): void {
    const file = join(home, path);
    if (!file.startsWith(`${home}/`)) throw new Error(`${path} is outside the home folder`);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content, { mode: content.startsWith("#!") ? 0o755 : 0o644 });
  }
  const run = (...argv: string[]) =>
    execa("bwrap", [...walls, ...argv], {
      env,
      extendEnv: false,
      stdin: "ignore",
      reject: false,
      timeout: MOST_MILLISECONDS,
    });

  write(".gitconfig", "[user]\nname = Case\nemail = case@example.com\n[init]\ndefaultBranch = main\n");
  return { home, write, run, remove: () => rmSync(home, { recursive: true, force: true }) };
}

export type Sandbox = ReturnType<typeof openSandbox>;
