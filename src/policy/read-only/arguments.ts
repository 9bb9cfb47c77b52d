import { readdirSync } from "node:fs";
import { attempt } from "../../base/attempt.ts";
import { mayBeAnyOption } from "../../programs/complete.ts";
import { commandOf, describedCall, programNamed } from "../../programs/look-up.ts";
import { actingArgument, ownArguments } from "../../programs/only-reads.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import type { Word } from "../../syntax/shell/word.ts";

/** In a folder that cannot be read, a glob matches nothing. */
const hasNameLikeOption = (folder: string | undefined) =>
  folder === undefined || (attempt(() => readdirSync(folder)) ?? []).some((name) => name.startsWith("-"));

/** An unknown value could be any option, and so could a file that `*` matches. */
function mayHideOption(word: Word, invocation: Invocation): boolean {
  if (word.kind === "glob")
    return word.text.startsWith("-") || (/^[*?[@+!]/.test(word.text) && hasNameLikeOption(invocation.cwd));
  return mayBeAnyOption(word, invocation);
}

export const isKnownReader = (name: string): boolean => programNamed(name)?.onlyReads !== undefined;

/** What in its arguments may make a known reader write or run something, in words. */
export function findAction(invocation: Invocation): string | undefined {
  const described = describedCall(invocation);
  if (typeof described?.program.onlyReads !== "object") return undefined;
  const { onlyReads } = described.program;
  const command = commandOf(described.program);
  return (
    actingArgument(onlyReads, described.call, command) ??
    ownArguments(described.call, command).find((word) => mayHideOption(word, invocation))?.text
  );
}
