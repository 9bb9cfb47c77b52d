import type { Analysis } from "../../model/analysis.ts";
import { applyPatch } from "../../programs/files/apply-patch.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";

/** Each patch costs a pass over the line. */
const MOST_COMMANDS = 100;

/** The patch that is written out in the command itself, if nothing else on the line reads the same text. */
function patchIn(invocation: Invocation, { invocations }: Analysis): string | undefined {
  const { name, args, stdin, redirects } = invocation;
  if (!applyPatch.names.includes(name?.text ?? "") || redirects.some(({ mode }) => mode === "read")) return undefined;
  const isShared = stdin && invocations.some((other) => other !== invocation && other.stdin === stdin);
  return isShared || stdin?.producer ? undefined : (args[0]?.text ?? stdin?.text);
}

/** A line whose patches name their files, but hold none of their content. For the log and for a model. */
export function withoutPatchContent(line: string, analysis: Analysis): string {
  return analysis.invocations.slice(0, MOST_COMMANDS).reduce((text, invocation) => {
    const patch = patchIn(invocation, analysis);
    const at = patch ? text.indexOf(patch) : -1;
    // Were the same text there twice, one of them might be commands.
    if (!patch || at < 0 || text.includes(patch, at + 1)) return text;
    return text.slice(0, at) + patch.replace(/^[-+ @].*\r?\n/gm, "") + text.slice(at + patch.length);
  }, line);
}
