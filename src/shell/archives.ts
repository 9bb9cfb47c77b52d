import type { Invocation } from "./invocation.ts";
import { parseOptions } from "./options.ts";
import { literal, type Word } from "./word.ts";

export interface Archiving {
  readonly members: readonly Word[];
  /** Undefined when the archive is printed. */
  readonly file: Word | undefined;
  readonly removesMembers: boolean;
}

const printed = (file: Word | undefined) => (file?.text === "-" ? undefined : file);

/** For a command that packs files into an archive, which and where to. */
export function readArchiving({ program, args }: Invocation): Archiving | undefined {
  if (program === "zip") {
    const { flags, operands } = parseOptions(args, "m|move P|password= x|exclude=");
    return { members: operands.slice(1), file: printed(operands[0]), removesMembers: flags.has("move") };
  }
  if (program !== "tar") return undefined;
  // The first argument is a bundle of options even without its dash.
  const dashed = args.map((arg, at) => (at === 0 && !arg.text.startsWith("-") ? literal(`-${arg.text}`) : arg));
  const { flags, operands } = parseOptions(dashed, "c|create f|file= C|directory= exclude= T= X=");
  if (!flags.has("create")) return undefined;
  return { members: operands, file: printed(flags.value("file")), removesMembers: flags.has("remove-files") };
}
