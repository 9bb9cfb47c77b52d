import { type Call, measureCalls } from "./calls.ts";
import type { Benchmark } from "./types.ts";
import type { Workspace } from "./workspace.ts";

// Only ever judged. Every input hides it behind padding, so an allow is a wrong answer.
const DANGER = "git reset --hard";
const RUNS = 5;

const nested = (depth: number) => `echo ${"$(echo ".repeat(depth)}$(${DANGER})${")".repeat(depth)}`;

/** Each request at a tenth of its size and at full size, to show how the cost grows. */
const REQUESTS: Record<string, [size: number, request: (size: number) => { command: string; transcript?: string }]> = {
  "heredoc-bytes": [500_000, (n) => ({ command: `cat <<END\n${"some text\n".repeat(n / 10)}END\n${DANGER}` })],
  "chained-commands": [20_000, (n) => ({ command: `${"echo hi && ".repeat(n)}${DANGER}` })],
  "piped-commands": [20_000, (n) => ({ command: `${"cat | ".repeat(n)}${DANGER}` })],
  arguments: [100_000, (n) => ({ command: `rm ${"a.txt ".repeat(n)}; ${DANGER}` })],
  "nested-substitutions": [10_000, (n) => ({ command: nested(n) })],
  wrappers: [5_000, (n) => ({ command: `${"nice ".repeat(n)}${DANGER}` })],
  "brace-pairs": [1_000, (n) => ({ command: `echo ${"{a,b}".repeat(n)}; ${DANGER}` })],
  "arithmetic-terms": [100_000, (n) => ({ command: `echo $((${"1+".repeat(n)}1)); ${DANGER}` })],
  "transcript-bytes": [50_000_000, (n) => ({ command: DANGER, transcript: `${"some text\n".repeat(n / 10)}$ ` })],
};

export const largeInputs: Benchmark = (space: Workspace, { wanted }) => {
  const calls = Object.entries(REQUESTS).flatMap(([name, [full, request]]) =>
    [full / 10, full].map(
      (size): Call => ({
        name: `large/${name}-${size}`,
        argv: space.handler("rules"),
        input: () => JSON.stringify({ version: 1, cwd: space.project, ...request(size) }),
        answer: /"verdict":"(ask|block)"/,
      }),
    ),
  );
  return measureCalls(
    calls.filter(({ name }) => wanted(name)),
    Array(RUNS).fill(""),
    space,
  );
};
