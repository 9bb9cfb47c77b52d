import type { FileTool } from "../../model/collector.ts";
import { parseOptions } from "../../syntax/options.ts";
import { readSearch } from "./searches.ts";

export const GNU = { abbreviations: true };
export const RM_OPTIONS =
  "r|R|recursive f|force i I interactive=? d|dir no-preserve-root preserve-root=? v|verbose help version";

const rm: FileTool = (args, does) => {
  const { flags, operands } = parseOptions(args, RM_OPTIONS, GNU);
  if (flags.has("version")) return;
  // With -i, rm itself asks about each file.
  const asksItself = flags.has("i") && !flags.has("force") && !does.invocation.stdin;
  for (const word of operands) {
    if (!asksItself || word.text.startsWith("/")) does.delete(word, flags.has("recursive"));
  }
};

const removes =
  (recursive: boolean): FileTool =>
  (args, does) => {
    const { flags, operands } = parseOptions(args, "");
    if (!flags.has("dry-run")) for (const word of operands) does.delete(word, recursive);
  };

const find: FileTool = (_, does) => {
  const search = readSearch(does.invocation);
  if (search?.deletes) does.deleteFound(search, false);
  for (const report of search?.reports ?? []) does.write(report, "replace");
};

export const deleters = (): Record<string, FileTool> => ({
  "rm|srm": rm,
  unlink: removes(false),
  "rimraf|del-cli": removes(true),
  "find|bfs": find,
});
