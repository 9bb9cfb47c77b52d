import { readArchiving } from "../shell/archives.ts";
import { literal } from "../shell/word.ts";
import type { FileTool } from "./collector.ts";

const archive: FileTool = (_, does) => {
  const { members = [], file, removesMembers } = readArchiving(does.invocation) ?? {};
  if (file) does.write(file, "replace");
  if (removesMembers) for (const member of members) does.move(member, file ?? literal("-"));
};

export const archivers = (): Record<string, FileTool> => ({ "tar|zip": archive });
