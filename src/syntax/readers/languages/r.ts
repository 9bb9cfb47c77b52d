import type { LanguageSpec } from "../script/language.ts";
import * as means from "../script/meanings.ts";
import { plainQuote } from "../script/syntax.ts";
import { concatenate, flatten, text, UNKNOWN } from "../script/value.ts";

export const R: LanguageSpec = {
  comment: /#.*/y,
  name: /[a-z][\w.]*/iy,
  quote: plainQuote,
  member: ["::", "$"],
  keyMarkers: ["="],
  concatenation: "+",
  library: () => ({
    system: means.shell,
    system2: ({ args, options }, program) =>
      means.runInShell(concatenate(flatten([...args, options.get("args") ?? text("")]), " "), program),
    c: ({ args }) => ({ ...UNKNOWN, items: flatten(args) }),
    unlink: means.deleteByOptions,
    "file.remove": means.deleteFiles,
    "file.path": means.join,
    "path.expand": means.firstArgument,
    "Sys.getenv": means.getenv,
    tempdir: means.newTempPath,
    source: ({ args: [file] }, program) =>
      /^https?:/.test(file?.text ?? "") ? program.add({ kind: "run", origin: "download" }) : undefined,
  }),
};
