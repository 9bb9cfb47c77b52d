// A window reads its settings once. If it fails closed and its handler is taken away, it refuses every line, even `exit`.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { attempt } from "../../base/attempt.ts";
import { listFolder } from "../../base/os/files.ts";
import { TERMINAL } from "../../hosts/names.ts";

function isWindow(pid: string): boolean {
  const words = attempt(() => readFileSync(`/proc/${pid}/cmdline`, "utf8"))?.split("\0") ?? [];
  // The terminal is a script, so an interpreter and its options may come first.
  const [program = "", script = ""] = words.filter((word) => !word.startsWith("-"));
  return basename(program) === TERMINAL || basename(script) === TERMINAL;
}

/** The process ids of secure-terminal's windows. */
export const openWindows = (): number[] =>
  listFolder("/proc")
    .filter((name) => /^\d+$/.test(name) && isWindow(name))
    .map(Number);
