import { execa } from "execa";
import { inPackage } from "../src/setup/build/package-root.ts";
import type { Plan, Row } from "./types.ts";
import type { Workspace } from "./workspace.ts";

export const PYTHON = "/usr/bin/python3";
export const BASELINE = "peer/python-baseline";
const MEMORY_RUNS = 5;
export const FAILURE = /secondlook(-\w+)? failed: /;

/** A process to time, from its start to its end. */
export interface Call {
  readonly name: string;
  readonly argv: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  /** With this scrollback, it is called from a terminal that has a tab, and again if it asks for the transcript. */
  readonly screen?: string;
  input(line: string): string;
  /** What its output must match, so that a quick failure does not pass for a quick answer. */
  readonly answer: RegExp;
}

function startTimer({ project, env }: Workspace) {
  const timer = execa(PYTHON, [inPackage("bench/timer.py")], { buffer: false, stderr: "inherit" });
  const results = timer.iterable()[Symbol.asyncIterator]();
  return {
    async run(call: Call, line: string, wrapper: string[] = []): Promise<{ milliseconds: number; output: string }> {
      const job = {
        argv: [...wrapper, ...call.argv],
        input: call.input(line),
        screen: call.screen,
        cwd: project,
        env: { ...env, ...call.env },
      };
      timer.stdin.write(`${JSON.stringify(job)}\n`);
      return JSON.parse((await results.next()).value);
    },
    stop: () => timer.stdin.end(),
  };
}

/** Runs every call on each line in turn, so that a busy moment slows them all alike. */
export async function measureCalls(calls: readonly Call[], lines: readonly string[], space: Workspace): Promise<Row[]> {
  const timer = startTimer(space);
  const rows = calls.map((call) => ({ call, name: call.name, milliseconds: [] as number[], peakMegabytes: 0 }));

  // These runs also warm the caches. GNU time is small: a child's peak counts the memory of the process that forked it.
  for (const row of rows) {
    for (const line of lines.slice(0, MEMORY_RUNS)) {
      const { output } = await timer.run(row.call, line, ["/usr/bin/time", "--format=peak=%M"]);
      row.peakMegabytes = Math.max(row.peakMegabytes, Number(/peak=(\d+)\s*$/.exec(output)?.[1]) / 1024);
    }
  }
  for (const line of lines) {
    for (const [index, row] of rows.entries()) {
      // Each follows the first call. After a run of the same program it would find the processor's caches warm.
      if (calls[0] && index > 1) await timer.run(calls[0], line);
      const { milliseconds, output } = await timer.run(row.call, line);
      if (FAILURE.test(output) || !row.call.answer.test(output)) {
        throw new Error(`${row.name} gave a wrong answer for ${JSON.stringify(line)}: ${output.slice(0, 500)}`);
      }
      row.milliseconds.push(milliseconds);
    }
  }
  timer.stop();
  return rows;
}

/** Measures the wanted calls, each right after the least that a Python handler does. */
export async function measureBesideBaseline(
  calls: readonly Call[],
  { lines, wanted }: Plan,
  space: Workspace,
): Promise<Row[]> {
  const baseline: Call = {
    name: BASELINE,
    argv: [PYTHON, inPackage("bench/baseline.py")],
    input: (command) => JSON.stringify({ version: 1, command, cwd: space.project, tab: "" }),
    answer: /"verdict"/,
  };
  const chosen = calls.filter(({ name }) => wanted(name));
  return chosen.length > 0 ? measureCalls([baseline, ...chosen], lines, space) : [];
}

/** For an interface that stays running: the milliseconds that `work` takes on each line. */
export async function timeEach(lines: readonly string[], work: (line: string) => Promise<unknown>): Promise<number[]> {
  const milliseconds: number[] = [];
  for (const line of lines) {
    const start = performance.now();
    await work(line);
    milliseconds.push(performance.now() - start);
  }
  return milliseconds;
}
