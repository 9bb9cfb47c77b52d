import { byProgram } from "../../base/names.ts";
import { type OptionList, parseOptions } from "../../syntax/options.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { dropPrefix, type Word } from "../../syntax/shell/word.ts";

type Inputs = (args: readonly Word[]) => readonly Word[];

const operands =
  (options: OptionList): Inputs =>
  (args) =>
    parseOptions(args, options).operands;

/** The first operand is a pattern or script, unless `-e` or `-f` gave one. */
const afterScript =
  (options: OptionList): Inputs =>
  (args) => {
    const { flags, operands: files } = parseOptions(args, options);
    return flags.has("e", "f") ? files : files.slice(1);
  };

const inputsOf = byProgram<Inputs>(() => ({
  "cat|tac|rev|pv|nl|zcat|gzip|gunzip|bzip2|xz|zstd|strings|expand|unexpand|comm|dos2unix|uudecode": operands(""),
  "base32|base64|fold|fmt": operands("w|wrap|width="),
  "head|tail": operands("n|lines= c|bytes="),
  "sort|shuf": operands("k|key= t|field-separator= o|output= S= T="),
  "cut|paste|join|column|iconv": operands("d|delimiter= f|fields= c= b= t= s= o="),
  "uniq|xxd": (args) => parseOptions(args, "f= s= w= c= l=").operands.slice(0, 1),
  "grep|egrep|fgrep|rg": afterScript("e|regexp= f|file= m= A= B= C="),
  sed: afterScript("e|expression= f|file= i|in-place=?"),
  "awk|gawk|mawk": afterScript("f|file= e= F= v= i="),
  "perl|ruby": (args) => parseOptions(args, "e|E= M= I= i=? F=? l 0=?").operands,
  "jq|yq": (args) => {
    const named = new Set(
      args.flatMap((arg, at) => (/^--arg(?:json)?$/.test(arg.text) ? args.slice(at + 1, at + 3) : [])),
    );
    return parseOptions(args, "indent=")
      .operands.filter((word) => !named.has(word))
      .slice(1);
  },
  "gpg|age": operands("r|recipient= o|output="),
  openssl: (args) => parseOptions(args, "in=", { singleDash: true }).flags.values("in"),
  dd: (args) => args.filter((arg) => arg.text.startsWith("if=")).map((arg) => dropPrefix(arg, 3)),
}));

/** The files whose content a filter prints, whole or changed. */
export const filesRead = ({ program, args }: Invocation): readonly Word[] => inputsOf(program)?.(args) ?? [];
