import { existsSync, readFileSync, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished, vi } from "vitest";
import { storeOf } from "../../../src/guard/copies/store/layout.ts";
import { readCopies } from "../../../src/guard/copies/store/records.ts";
import { lookAgain } from "../../../src/guard/look-again.ts";
import type { Caller } from "../../../src/model/caller.ts";
import { runCli } from "../../support/run.ts";
import { type Situation, situation } from "../../support/situations.ts";
import { bytesIn } from "../copies/support.ts";

export const WORK: Situation = {
  committed: { ".gitignore": "data/\ndist/\n.env\n*.db*\n", "app.py": "def total(xs):\n    return sum(xs)\n" },
  files: {
    "app.py": "def total(xs):\n    # rounded\n    return round(sum(xs), 2)\n",
    "plan.md": "An afternoon of planning.\n",
    "data/survey.csv": "id,answer\n1,typed in by hand\n",
  },
};

/** Moves our clock. Files' times stay true. */
export function later(minutes: number): void {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + minutes * 60_000 });
  onTestFinished(() => void vi.useRealTimers());
}

/** A project in which lines are judged, while the test itself does what they would do. */
export function watched(layout: Situation = WORK) {
  const box = situation(layout);
  const store = storeOf(box.places) as string;
  const at = (path: string) => (path.startsWith("/") ? path : `${box.project}/${path}`);
  let calls = 0;

  /** Judges a line. `end` is its host's event afterwards. */
  async function start(line: string | { command: string; cwd: string }, given: Partial<Caller> = {}) {
    const seat = { id: "one", call: `${++calls}` };
    const caller = { audience: "agent", host: "test", places: box.places, env: box.env, seat, ...given } as Caller;
    const decision = await box.judge(line, caller);
    return { ...decision, end: (ending?: "cancelled") => lookAgain(caller, ending) };
  }

  /** Gives the note afterwards. */
  async function run(line: Parameters<typeof start>[0], work: () => unknown = () => {}, given: Partial<Caller> = {}) {
    const { end } = await start(line, given);
    await work();
    const note = await end();
    // What the test does next must not seem to be this line's work.
    await sleep(20);
    return note;
  }

  return {
    ...box,
    store,
    start,
    run,
    remove: (...paths: string[]) => paths.forEach((path) => void rmSync(at(path), { recursive: true })),
    read: (path: string) => (existsSync(at(path)) ? readFileSync(at(path), "utf8") : undefined),
    copies: () => readCopies(store),
    stored: () => bytesIn(store),
    undoIn: async (cwd: string, ...args: string[]) =>
      `${(await runCli(box, ["undo", ...args], { all: true, cwd })).all}`,
    undo: async (...args: string[]) => `${(await runCli(box, ["undo", ...args], { all: true })).all}`,
  };
}
