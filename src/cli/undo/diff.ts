import { attempt } from "../../base/attempt.ts";
import { findProgram } from "../../base/os/programs.ts";
import { runProgram } from "../../base/os/run-program.ts";
import { seenFrom } from "../../base/paths.ts";
import { oneLine, printable } from "../../base/text.ts";
import { isSecretOnDisk } from "../../facts/secrets/on-disk.ts";
import type { Due } from "../../guard/copies/due.ts";
import { DAMAGED } from "../../guard/copies/limits.ts";
import { isSound } from "../../guard/copies/store/contents.ts";
import { type Entry, lookAt } from "../../guard/copies/store/entry.ts";

const LIMITS = { env: {}, timeout: 10_000, maxBuffer: 2 ** 24 };

function diffOf(entry: Entry, part: string, cwd: string): string {
  const name = oneLine(seenFrom(cwd, entry.path));
  const now = attempt(() => lookAt(entry.path));
  if (entry.kind === "folder") return `${name}: a folder would be made.`;
  if (entry.kind === "link") return `${name}: a link to ${oneLine(entry.target)} would be put back.`;
  if (!isSound(part, entry.hash)) return `${name}: ${DAMAGED}.`;
  if (now?.isFile() && isSecretOnDisk(entry.path, now.size))
    return `${name}: it differs. What is there now is a secret, and is not shown.`;
  const diff = findProgram("diff", process.env);
  if (!diff) throw new Error("--diff needs the diff program, which is not installed.");
  const labels = ["--label", `${name} (${now ? "now" : "missing"})`, "--label", `${name} (after undo)`];
  const files = [now?.isFile() ? entry.path : "/dev/null", `${part}/${entry.hash}`];
  const { status, stdout } = runProgram(diff, ["-u", ...labels, "--", ...files], LIMITS);
  if (status !== 1) return `${name}: it would be put back. The difference is empty, or too large to show.`;
  // A file's content must not steer the terminal.
  return stdout
    .toString()
    .trimEnd()
    .replace(/[^\n\t]+/g, printable);
}

/** From what is there now to what an undo would leave. */
export const describeDiff = (due: readonly Due[], cwd: string): string =>
  due.flatMap(({ entries, part }) => entries.map((entry) => diffOf(entry, part, cwd))).join("\n");
