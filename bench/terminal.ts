import { type Call, measureBesideBaseline } from "./calls.ts";
import type { Benchmark } from "./types.ts";

const SCREEN = `${"some output\n".repeat(200)}dev@laptop:~/project$ `;

/** Whole Enters in a terminal with one tab, where some lines take a second call. */
export const terminal: Benchmark = (space, plan) => {
  const typed = (name: string, answer: RegExp, command?: string): Call => ({
    name: `terminal/${name}`,
    argv: space.handler("rules"),
    screen: SCREEN,
    input: (line) => JSON.stringify({ version: 1, command: command ?? line, cwd: space.project, tab: "" }),
    answer,
  });
  const calls = [
    typed("any-line", /"(?:allow|ask|block)"/),
    typed("one-call", /"allow"/, "git status && ls -la"),
    typed("transcript", /"allow"/, "touch $NAME"),
    typed("flagged", /5 files/, "git reset --hard"),
  ];
  return measureBesideBaseline(calls, plan, space);
};
