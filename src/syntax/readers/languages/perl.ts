import type { Scanner } from "../scanner.ts";
import type { LanguageSpec, Library } from "../script/language.ts";
import * as means from "../script/meanings.ts";
import { delimitedBy, heredoc, type Quote, shellStyleQuote } from "../script/syntax.ts";
import { text, UNKNOWN } from "../script/value.ts";

const INTERPOLATION = { variables: true };
const QUOTE_OPERATOR = /(q[qwxr]?|m|s|tr|y)([^\w\s=;)\]}>])/y;
const QUOTE_KINDS: Record<string, Quote["kind"]> = { qx: "command", qw: "words" };
const OPEN_MODES: Record<string, string> = { ">": "w", ">>": "a" };

const library: Library = () => ({
  "system exec readpipe": means.shellOrProgram,
  "rmtree remove_tree .rmtree .remove_tree": ({ args }, program) =>
    means.deletePaths(
      args.filter((arg) => !arg.fields?.size && !/^\d$/.test(arg.name)),
      true,
      program,
    ),
  // Without an argument it takes `$_`.
  unlink: ({ args }, program) => means.deletePaths(args.length > 0 ? args : [UNKNOWN], false, program),
  open: ({ args: [, first = UNKNOWN, second] }, program) => {
    const [, mode = "", path = ""] = /^\s*([<>]*)\s*(.*)/s.exec(first.text) ?? [];
    return means.openFile(second ?? text(path), OPEN_MODES[mode] ?? "r", program);
  },
  chdir: means.changeFolder,
  glob: means.firstArgument,
  tempdir: means.newTempPath,
  "get LWP.Simple.get HTTP.Tiny.new LWP.UserAgent.new": means.download,
  "decode_base64 .decode_base64 pack": means.decode,
});

function quoteOperator(scanner: Scanner): Quote | undefined {
  const [, operator, open] = scanner.match(QUOTE_OPERATOR) ?? [];
  if (!operator || !open) return undefined;
  let ends = delimitedBy(open);
  if (["s", "tr", "y"].includes(operator)) {
    // The pattern is passed over, and the replacement read as a string.
    while (!scanner.done && !scanner.skip(ends.close)) scanner.match(/\\?[\s\S]/y);
    if (ends.open) ends = delimitedBy(scanner.match(/\s*(\S?)/y)?.[1] ?? "");
  }
  const kind = QUOTE_KINDS[operator] ?? "string";
  return { kind, ...ends, ...(operator === "qq" || operator === "qx" ? INTERPOLATION : { raw: true }) };
}

export const PERL: LanguageSpec = {
  comment: /#.*|(?<![^\n])=[a-z][\s\S]*?(?:\n=cut|$)/y,
  name: /(?:\$#?|@)?[a-z_\u0080-\uffff][\w\u0080-\uffff]*|\$[^\s{$]/iy,
  quote: (scanner) =>
    quoteOperator(scanner) ?? heredoc(scanner, INTERPOLATION) ?? shellStyleQuote(scanner, INTERPOLATION),
  hasRegexLiterals: true,
  member: ["->", "::"],
  keyMarkers: ["=>"],
  concatenation: ".",
  hasBareCalls: true,
  forkBomb: /^(?:fork(?:\(\))? while \(?(?:fork|1)\)?|while ?\(1\) ?\{ ?fork(?:\(\))?;? ?\});?\s*$/,
  library,
};
