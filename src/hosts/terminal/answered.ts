// One text can be judged twice: by the terminal's hook and then by the shell's snippet, or again with each further line
// of a statement. The person is asked once.
import { remembered } from "../../base/memory.ts";
import type { Places } from "../../base/os/places.ts";
import { procText } from "../../base/os/processes.ts";
import { sha256 } from "../../base/os/sha256.ts";
import { fingerprint } from "../../guard/state/fingerprint.ts";
import type { Finding, Verdict } from "../../model/finding.ts";
import { readNote, type TabNote } from "./notes.ts";

/** What a question is about, in terms that stay the same when a variable's value is known or more words follow. */
function topicOf({ rule, invocation, effect }: Finding): unknown[] {
  if (effect && "target" in effect) return [effect.target.word.source.replaceAll('"', "")];
  if (effect?.kind === "data") return [effect.loss, effect.object];
  return invocation ? [invocation.program, invocation.args[0]?.source] : [rule];
}

// A long line has thousands of findings, and is read only once for them all.
const digestOf = remembered((text) => sha256(text.replace(/\s/g, "")));

const keyOf = (places: Places, text: string, finding: Finding, verdict: Verdict) =>
  fingerprint(places, [digestOf(text), verdict, topicOf(finding)]);

/** A block that a pass has let through covers a question too. */
export const keysOf = (places: Places, text: string, findings: readonly Finding[]): string[] =>
  findings.flatMap((finding) => [keyOf(places, text, finding, "ask"), keyOf(places, text, finding, finding.verdict)]);

/** Not even a hash is kept of what may be a password. The snippet, which never gets one, then goes by the rule alone. */
export const ruleKeyOf = ({ rule, verdict }: Finding): string => `${verdict} ${rule}`;

export const wasAskedAbout = (places: Places, text: string, finding: Finding, { asked }: TabNote): boolean =>
  asked.includes(keyOf(places, text, finding, finding.verdict));

/** How many bytes a shell has read so far, from its keyboard among other things. */
export function bytesReadBy(pid: number): number | undefined {
  const count = /^rchar: (\d+)/.exec(procText(`${pid}/task/${pid}/io`))?.[1];
  return count === undefined ? undefined : Number(count);
}

/**
 * The hook's note, if the shell has read nothing since but the Enter that the person let through. The hook never learns
 * the answer to its question. But after Cancel, any way to enter the line again makes the shell read more.
 */
export function noteForShell(places: Places, pid: string | undefined, bytesRead: string | undefined) {
  const note = pid && bytesRead ? readNote(places, Number(pid)) : undefined;
  return note?.bytesRead?.includes(Number(bytesRead)) ? note : undefined;
}
