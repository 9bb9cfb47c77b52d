import type { Target } from "../../effects/effect.ts";
import { surroundings, targetOf } from "../../effects/targets.ts";
import type { Invocation } from "../../shell/invocation.ts";
import { parseOptions } from "../../shell/options.ts";
import type { Word } from "../../shell/word.ts";
import type { Change } from "./changes.ts";

export const placed = (word: Word, cwd: string | undefined): Target =>
  targetOf(word, { cwd, machine: "local" }, surroundings(cwd, "/root"));

/** The folder that an archive is unpacked into, if the line names one. */
function unpackedInto({ program, args }: Invocation): Word | undefined {
  if (program === "unzip") return parseOptions(args, "d=").flags.value("d");
  if (program !== "tar") return undefined;
  const { flags } = parseOptions(args, "x|extract|get C|directory= f|file=");
  return flags.has("extract") || /^\w*x/.test(args[0]?.text ?? "") ? flags.value("directory") : undefined;
}

/** Changes that the rules have no effect for, as they can be undone or have a rule of their own. */
export function namedByTools(invocation: Invocation): Change[] {
  const { program, args, cwd } = invocation;
  const folder = unpackedInto(invocation);
  if (folder) return [{ kind: "write", mode: "replace", redirected: false, invocation, target: placed(folder, cwd) }];
  if (!/^(?:shred|trash|trash-put|rmdir)$/.test(program)) return [];
  return parseOptions(args, program === "shred" ? "n|iterations= s|size=" : "").operands.map((word) => ({
    kind: "delete",
    extent: "named",
    recursive: program.startsWith("trash"),
    invocation,
    target: placed(word, cwd),
  }));
}
