import type { Work } from "../../model/work.ts";
import { readCall } from "../../syntax/command.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import type { Word } from "../../syntax/shell/word.ts";
import { readSubcommand, subcommand } from "./table.ts";

/** All that a git command may throw away. None if the line does not show what that is. */
export function workDiscardedBy(invocation: Invocation): readonly Work[] {
  const read = readSubcommand(invocation);
  return read?.row.discards?.(read.call) ?? [];
}

/** The pathspecs of a diff of the working files. A diff of commits or of the index can be made again. */
export function diffedBy(invocation: Invocation | undefined): readonly Word[] | undefined {
  const diff = invocation && readCall(subcommand("diff"), invocation);
  if (!diff || diff.flags.has("cached")) return undefined;
  return diff.afterDashes ?? diff.operands.filter(({ text }) => text !== "HEAD");
}
