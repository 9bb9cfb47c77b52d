import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execaSync } from "execa";
import { writeAtomically } from "../src/base/os/write-atomically.ts";
import { inPackage } from "../src/setup/build/package-root.ts";
import { HANDLER_NAMES, type HandlerName, handlerPath } from "../src/setup/executables.ts";

export type Workspace = ReturnType<typeof openWorkspace>;

/** A throwaway home and system root, and a repository with uncommitted work for the facts to find. */
export function openWorkspace() {
  const base = realpathSync(mkdtempSync(join(tmpdir(), "secondlook-bench-")));
  process.once("exit", () => rmSync(base, { recursive: true, force: true }));
  const project = join(base, "home/project");
  const env = { HOME: join(base, "home"), PATH: "/usr/local/bin:/usr/bin:/bin" };
  const systemRoot = ["--system-root", join(base, "root")];
  const write = (path: string, content: string | Uint8Array, mode?: number) => {
    writeAtomically(join(base, path), content, mode);
    return join(base, path);
  };

  const writeFiles = (count: number, content: string) => {
    for (let number = 0; number < count; number++) write(`home/project/src/${number}.txt`, content);
  };
  const git = execaSync({ cwd: project, env, extendEnv: false });
  writeFiles(50, "committed\n");
  git`git init`;
  git`git add .`;
  git`git -c user.name=bench -c user.email=bench@example.invalid commit -m start`;
  writeFiles(5, "changed\n");

  // Copied as `install` does it: how a file came into the page cache changes how fast it starts.
  const copy = (name: HandlerName, to: string) => write(to, readFileSync(handlerPath(name)), 0o755);
  for (const name of HANDLER_NAMES) copy(name, name);
  execaSync`dd if=${copy("rules", "evicted")} iflag=nocache count=0`;

  return {
    base,
    project,
    env,
    write,
    handler: (name: HandlerName | "evicted", ...flags: string[]) => [join(base, name), ...systemRoot, ...flags],
    cli: (...args: string[]) => [process.execPath, inPackage("bin/secondlook.js"), ...systemRoot, ...args],
  };
}
