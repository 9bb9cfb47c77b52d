import { measureCalls } from "./calls.ts";
import { draw } from "./lines.ts";
import { median } from "./report.ts";
import type { Benchmark } from "./types.ts";

const NAME = "cli/replay";
const LINES = 100_000;
const RUNS = 3;

export const replay: Benchmark = async (space, { corpus, wanted }) => {
  if (!wanted(NAME)) return [];
  // The comment makes every line a different one, so that no verdict can be reused.
  const history = draw(corpus, LINES).map((line, number) => `${line} # ${number}\n`);
  const argv = space.cli("replay", "--format", "bash", space.write("history", history.join("")));
  const rows = await measureCalls(
    [{ name: NAME, argv, input: () => "", answer: /lines/ }],
    Array(RUNS).fill(""),
    space,
  );
  return rows.map((row) => ({
    ...row,
    note: `${Math.round((LINES / median(row.milliseconds)) * 1000)} lines a second`,
  }));
};
