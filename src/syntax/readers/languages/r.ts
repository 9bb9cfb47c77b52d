import type { LanguageSpec } from "../script/language.ts";
import * as means from "../script/meanings.ts";
import { plainQuote } from "../script/syntax.ts";

export const R: LanguageSpec = {
  comment: /#.*/y,
  name: /[a-z][\w.]*/iy,
  quote: plainQuote,
  member: ["::", "$"],
  keyMarkers: ["="],
  concatenation: "+",
  library: () => ({
    system: means.shell,
    system2: means.shellOrProgram,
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
