import { program } from "../../model/program.ts";
import type { Call } from "../../syntax/command.ts";
import { LEADING_GNU } from "../../syntax/options.ts";
import type { Word } from "../../syntax/shell/word.ts";
import { inArgument } from "../code-sources.ts";
import { scriptUnless } from "../only-reads.ts";
import { hasOperand, valuesOf } from "../operands.ts";
import { keepsEveryLineIf } from "../outputs.ts";
import { showsUnless, splitsAtEquals } from "./excerpts.ts";

/**
 * awk acts only through `system`, pipes, `print >` and gawk's `@` forms and network files. Telling its strings from its
 * regexes takes a parser, so those are looked for everywhere, and a `>` after any `print` is taken to redirect.
 */
function onlyPrints(program: string): boolean {
  const afterPrint = program.slice(`${program}print`.indexOf("print"));
  return !/system|@|\/inet|\\\r?\n/.test(program) && !/>(?!=)/.test(afterPrint) && !mayPipe(program, afterPrint);
}

const mayPipe = (program: string, afterPrint: string) =>
  (program.includes("getline") ? program : afterPrint).replaceAll("||", "").includes("|");

const isGivenByOption = ({ flags }: Call) => flags.has("source", "file", "exec");
const scriptsOf = (call: Call) => (isGivenByOption(call) ? call.flags.values("source") : call.operands.slice(0, 1));
const filesOf = (call: Call) => call.operands.slice(isGivenByOption(call) ? 0 : 1);

/** Apart from a test of the second, as in `print $1, ($2 == "" ? "empty" : "set")`. */
function printsFirstField({ text }: Word): boolean {
  const afterPrint = text.slice(`${text}print`.indexOf("print")).replaceAll("($2", "(");
  return afterPrint.match(/\$\w+/g)?.every((field) => field === "$1") ?? false;
}

export default program({
  names: ["awk", "gawk", "mawk", "nawk"],
  options:
    "f|file= E|exec= i|include= l|load= W= F|field-separator= v|assign= e|source= d|dump-variables o|pretty-print p|profile D|debug posix -bcMnP",
  style: LEADING_GNU,
  runs: (call) => scriptsOf(call).map((word) => inArgument("awk", word)),
  effects(call, does) {
    if (call.flags.values("include").some(({ text }) => text === "inplace"))
      for (const word of filesOf(call)) does.write(word, "edit");
  },
  reads: filesOf,
  shows: showsUnless((call) => splitsAtEquals(call, "field-separator") && scriptsOf(call).every(printsFirstField)),
  text: valuesOf("field-separator"),
  prints: keepsEveryLineIf((call) => hasOperand(call, /^(?:NR ?(?:>|!=) ?1 ?)?\{ ?print \$\d;? ?\}$/)),
  onlyReads: {
    unlessOption: ["file", "exec", "include", "load", "W", "dump-variables", "pretty-print", "profile", "debug"],
    unless: (call) => scriptUnless(scriptsOf(call), onlyPrints),
  },
});
