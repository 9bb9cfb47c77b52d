import { parseOptions } from "../../syntax/options.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import type { Word } from "../../syntax/shell/word.ts";
import { type Change, deleted, placed, written } from "./changes.ts";

/** The folder that an archive is unpacked into, if the line names one. */
function unpackedInto({ program, args }: Invocation): Word | undefined {
  if (program === "unzip") {
    const { flags } = parseOptions(args, "d=");
    return flags.has("l", "t", "v", "p") ? undefined : flags.value("d");
  }
  if (program !== "tar") return undefined;
  const { flags } = parseOptions(args, "x|extract|get C|directory= f|file=");
  return flags.has("extract") || /^\w*x/.test(args[0]?.text ?? "") ? flags.value("directory") : undefined;
}

/** Changes that the rules have no effect for, as they can be undone or have a rule of their own. */
export function namedByTools(invocation: Invocation): Change[] {
  const { program, args, cwd } = invocation;
  const folder = unpackedInto(invocation);
  if (folder) return [written({ invocation, target: placed(folder, cwd) })];
  if (!/^(?:shred|trash|trash-put|rmdir)$/.test(program)) return [];
  const { operands } = parseOptions(args, program === "shred" ? "n|iterations= s|size=" : "");
  return operands.map((word) => deleted({ invocation, target: placed(word, cwd) }, program.startsWith("trash")));
}
