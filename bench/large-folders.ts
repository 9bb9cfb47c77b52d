import { mkdirSync, writeFileSync } from "node:fs";
import { execaSync } from "execa";
import { type Call, measureCalls } from "./calls.ts";
import { PAYLOADS } from "./payloads.ts";
import type { Benchmark } from "./types.ts";
import type { Workspace } from "./workspace.ts";

const RUNS = 7;
const FILES_A_FOLDER = 1000;

function fill(folder: string, content: (number: number) => string): void {
  mkdirSync(folder, { recursive: true });
  for (let number = 0; number < FILES_A_FOLDER; number++) writeFileSync(`${folder}/${number}.txt`, content(number));
}

function largeRepository({ env }: Workspace): string {
  const root = `${env.HOME}/large`;
  for (let folder = 0; folder < 200; folder++) fill(`${root}/part${folder}`, () => "same\n");
  const git = execaSync({ cwd: root, env, extendEnv: false });
  git`git init`;
  git`git add .`;
  git`git -c user.name=bench -c user.email=bench@example.invalid -c gc.auto=0 commit -q -m start`;
  return root;
}

/** Lines whose cost depends on the number of files. */
export const largeFolders: Benchmark = (space, { wanted }) => {
  let repository: string | undefined;
  let round = 0;
  const inLargeRepository = () => (repository ??= largeRepository(space));
  function amongNewFiles(): string {
    round++;
    fill(`${space.project}/papers`, (number) => `paper ${number}, round ${round}\n`);
    return space.project;
  }
  const call = (name: string, command: string, folder: () => string, answer: RegExp): Call => ({
    name: `folders/${name}`,
    argv: space.handler("rules", "--host", "claude-code"),
    input: () => JSON.stringify(PAYLOADS["claude-code"](command, folder())),
    answer,
  });
  const NO_QUESTION = /^(?!.*"(?:ask|deny)")/s;
  const calls = [
    call("copy-1000", "rm -rf papers", amongNewFiles, /undo/),
    call("delete-in-200000", "rm -rf part7", inLargeRepository, NO_QUESTION),
    call("reset-200000", "git reset --hard", inLargeRepository, NO_QUESTION),
  ];
  return measureCalls(
    calls.filter(({ name }) => wanted(name)),
    Array(RUNS).fill(""),
    space,
  );
};
