import { parseOptions } from "../../syntax/options.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { literal, type Word } from "../../syntax/shell/word.ts";

export interface Archiving {
  readonly members: readonly Word[];
  /** Undefined when the archive is printed. */
  readonly file: Word | undefined;
  readonly removesMembers: boolean;
}

const printed = (file: Word | undefined) => (file?.text === "-" ? undefined : file);

function tarOptions(args: readonly Word[]) {
  // The first argument is a bundle of options even without its dash, and its `f` may stand anywhere in it.
  const dashed = args.map((arg, at) =>
    at === 0 && !arg.text.startsWith("-") ? literal(`-${arg.text.replace(/f(.*)/s, "$1f")}`) : arg,
  );
  return parseOptions(dashed, "c|create x|extract|get f|file= C|directory= exclude= T= X=");
}

/** For a command that unpacks an archive, which (none for standard input) and into what folder (none for this one). */
export function readUnpacking({ program, args }: Invocation): { file?: Word; folder?: Word } | undefined {
  if (program === "unzip") {
    const { flags, operands } = parseOptions(args, "d= P=");
    return flags.has("l", "t", "p", "v") ? undefined : { file: operands[0], folder: flags.value("d") };
  }
  const flags = /^(?:bsd)?tar$/.test(program) ? tarOptions(args).flags : undefined;
  return flags?.has("extract") ? { file: printed(flags.value("file")), folder: flags.value("directory") } : undefined;
}

/** For a command that packs files into an archive, which and where to. */
export function readArchiving({ program, args }: Invocation): Archiving | undefined {
  if (program === "zip") {
    const { flags, operands } = parseOptions(args, "m|move P|password= x|exclude=");
    return { members: operands.slice(1), file: printed(operands[0]), removesMembers: flags.has("move") };
  }
  if (program !== "tar") return undefined;
  const { flags, operands } = tarOptions(args);
  if (!flags.has("create")) return undefined;
  return { members: operands, file: printed(flags.value("file")), removesMembers: flags.has("remove-files") };
}
