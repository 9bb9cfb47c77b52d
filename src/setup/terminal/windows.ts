// A window reads its settings once. If it fails closed and its handler is taken away, it refuses every line, even `exit`.
import { basename } from "node:path";
import { allPids, wordsOf } from "../../base/os/processes.ts";
import { TERMINAL } from "../../hosts/names.ts";

function isWindow(pid: number): boolean {
  // The terminal is a script, so an interpreter and its options may come first.
  const [program = "", script = ""] = wordsOf(pid).filter((word) => !word.startsWith("-"));
  return basename(program) === TERMINAL || basename(script) === TERMINAL;
}

/** The process ids of secure-terminal's windows. */
export const openWindows = (): number[] => allPids().filter(isWindow);
