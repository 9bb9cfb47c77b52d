// One text can be judged twice: by the terminal's hook and then by the shell's snippet, or again with each further line
// of a statement. The person is asked once.
import { sha256 } from "../../base/os/sha256.ts";
import type { Finding, Verdict } from "../../model/finding.ts";
import type { TabNote } from "./notes.ts";
import { procText } from "./tabs.ts";

/** What a question is about, in terms that stay the same when a variable's value is known or more words follow. */
function topicOf({ rule, invocation, effect }: Finding): unknown[] {
  if (effect && "target" in effect) return [effect.target.word.source];
  if (effect?.kind === "data") return [effect.loss, effect.object];
  return invocation ? [invocation.program, invocation.args[0]?.source] : [rule];
}

/** A hash, since the text may hold a secret. */
const keyOf = (text: string, finding: Finding, verdict: Verdict) =>
  sha256(JSON.stringify([text.replace(/\s/g, ""), verdict, topicOf(finding)]));

/** A block that a pass has let through covers a question too. */
export const keysOf = (text: string, findings: readonly Finding[]): string[] =>
  findings.flatMap((finding) => [keyOf(text, finding, "ask"), keyOf(text, finding, finding.verdict)]);

export const wasAskedAbout = (text: string, finding: Finding, { asked }: TabNote): boolean =>
  asked.includes(keyOf(text, finding, finding.verdict));

/** How many bytes a shell has read so far, from its keyboard among other things. */
export function bytesReadBy(pid: number): number | undefined {
  const count = /^rchar: (\d+)/.exec(procText(`${pid}/task/${pid}/io`))?.[1];
  return count === undefined ? undefined : Number(count);
}
