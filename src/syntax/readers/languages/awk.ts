import { quote } from "../../shell/word.ts";
import type { LanguageSpec } from "../script/language.ts";
import { runInShell, shell } from "../script/meanings.ts";
import { text } from "../script/value.ts";

export const AWK: LanguageSpec = {
  comment: /#.*/y,
  name: /\$?\w+/y,
  quote: (scanner) => (scanner.skip('"') ? { kind: "string", close: '"' } : undefined),
  hasRegexLiterals: true,
  member: [],
  keyMarkers: [],
  concatenation: "",
  wordOperators: ["|"],
  // `"date" | getline` and `print "text" | "sh"`
  pipe: (left, right, program) =>
    runInShell(right.name === "getline" ? left : text(`echo ${quote(left.text)} | ${right.text}`), program),
  library: () => ({ system: shell }),
};
