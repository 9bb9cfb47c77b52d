import { isSurelyAbsent } from "../../base/os/files.ts";
import { isProgram } from "../../base/os/programs.ts";
import { from } from "../../base/paths.ts";
import { redactRecognised, redactStart } from "../secrets/redact.ts";
import type { Occasion } from "../types.ts";
import type { Occurrence } from "./store/records.ts";

const LONGEST_LINE = 500;

/** The start of the line, redacted. A heredoc's body is left out: it is long, and a file's content. */
function startOfLine({ line: { command, cwd, transcript }, caller: { env, hasScrollback } }: Occasion): string {
  const bodyAt = command.includes("<<") ? command.indexOf("\n", command.indexOf("<<")) : -1;
  const head = bodyAt < 0 ? command : `${command.slice(0, bodyAt)} ...`;
  if (!hasScrollback || transcript !== undefined) return redactStart(head, LONGEST_LINE, { cwd, env });
  // Only the transcript shows that a line is no passphrase. Without it, only the names of real things are kept.
  const words = head.slice(0, LONGEST_LINE).trim().split(/\s+/);
  const isReal = (word: string, at: number) => (at === 0 && isProgram(word, env)) || !isSurelyAbsent(from(cwd, word));
  const count = words.findIndex((word, at) => !isReal(word, at));
  return count < 0 ? words.join(" ") : [...words.slice(0, count), "..."].join(" ");
}

/** What `undo --list` shows of a line. */
export const occurrenceOf = (occasion: Occasion, id: string): Occurrence => ({
  id,
  time: Date.now(),
  command: startOfLine(occasion),
  cwd: redactRecognised(occasion.line.cwd),
});
