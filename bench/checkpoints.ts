import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { execaSync } from "execa";
import { type Call, measureCalls } from "./calls.ts";
import { PAYLOADS } from "./payloads.ts";
import type { Benchmark } from "./types.ts";
import type { Workspace } from "./workspace.ts";

const [RUNS, FIRST_RUNS] = [50, 7];
const [SILENCE, ANYTHING] = [/^$/, /^/];

const source = (number: number) =>
  Array.from({ length: 150 }, (_, at) => `export const n${number}_${at} = ${at};\n`).join("");

/** Twenty files a folder. Five are edited, and five more are untracked. */
function repositoryOf(files: number, { env }: Workspace): string {
  const root = `${env.HOME}/of-${files}`;
  const write = (number: number, content: string) => {
    mkdirSync(`${root}/part${Math.floor(number / 20)}`, { recursive: true });
    writeFileSync(`${root}/part${Math.floor(number / 20)}/${number}.ts`, content);
  };
  for (let number = 0; number < files; number++) write(number, source(number));
  // Git reads every file that is no older than its index.
  execaSync`sleep 1`;
  const git = execaSync({ cwd: root, env, extendEnv: false });
  git`git init`;
  git`git add .`;
  git`git -c user.name=bench -c user.email=bench@example.invalid -c gc.auto=0 commit -q -m start`;
  for (let number = files - 5; number < files + 5; number++) write(number, `${source(number)}// unsaved\n`);
  return root;
}

/** A line with a checkpoint, beside one with none, `git status`, and a shadow repository such as agents keep. */
export const checkpoints: Benchmark = async (space, { wanted }) => {
  const rows = [];
  for (const files of [500, 7000].filter((count) => wanted(`checkpoint/${count}/`))) {
    const root = repositoryOf(files, space);
    const event = (name: string, command: string, hook_event_name: string, prepare = () => {}): Call => ({
      name: `checkpoint/${files}/${name}`,
      argv: space.handler("rules", "--host", "claude-code"),
      input() {
        prepare();
        return JSON.stringify({ ...PAYLOADS["claude-code"](command, root), hook_event_name, tool_use_id: "1" });
      },
      answer: SILENCE,
    });
    const git = (name: string, args: string[], prepare = () => {}): Call => ({
      name: `checkpoint/${files}/${name}`,
      argv: ["/usr/bin/git", "-C", root, ...args],
      input: () => `${prepare() ?? ""}`,
      answer: ANYTHING,
    });
    const shadow = `${space.base}/shadow`;
    const emptied = (folder: string) => rmSync(folder, { recursive: true, force: true });
    const newShadow = () => void [emptied(shadow), execaSync({ env: space.env })`git init --bare ${shadow}`];

    const steady = [
      git("git-status", ["status", "--porcelain"]),
      event("none", "ls", "PreToolUse"),
      event("before", "tidy --all", "PreToolUse"),
      event("after", "tidy --all", "PostToolUse"),
    ];
    const first = [
      git("shadow", [`--git-dir=${shadow}`, "--work-tree=.", "add", "-A"], newShadow),
      event("first", "tidy --all", "PreToolUse", () => emptied(`${space.env.HOME}/.local/state/secondlook/copies`)),
    ];
    rows.push(...(await measureCalls(steady, Array(RUNS).fill(""), space)));
    rows.push(...(await measureCalls(first, Array(FIRST_RUNS).fill(""), space)));
  }
  return rows;
};
