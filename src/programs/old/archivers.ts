import type { FileTool } from "../../model/collector.ts";
import { parseOptions } from "../../syntax/options.ts";
import { append, literal } from "../../syntax/shell/word.ts";
import { readArchiving } from "./archives.ts";
import { isFolder } from "./writers.ts";

const archive: FileTool = (_, does) => {
  const { members = [], file, removesMembers } = readArchiving(does.invocation) ?? {};
  if (file) does.write(file, "replace");
  if (removesMembers) for (const member of members) does.move(member, file ?? literal("-"));
};

/** These put the compressed file in the place of the original. */
const compress: FileTool = (args, does) => {
  const { flags, operands } = parseOptions(args, "k|keep c|stdout|to-stdout t|test l|list S|suffix= T=");
  if (flags.has("keep", "stdout", "test", "list")) return;
  for (const file of operands) if (!isFolder(file, does)) does.move(file, append(file, ".compressed"));
};

export const archivers = (): Record<string, FileTool> => ({ "tar|zip": archive, "gzip|bzip2|xz": compress });
