import type { Program } from "../../model/program.ts";
import { program } from "../../model/program.ts";
import type { Call } from "../../syntax/command.ts";
import type { OptionList } from "../../syntax/options.ts";
import { GNU } from "../../syntax/options.ts";
import { literal, textsOf, type Word } from "../../syntax/shell/word.ts";
import { cachesMatching } from "../files/searches.ts";
import { writesOption, writesSecondOperand } from "../files/writers.ts";
import { operandBeyond } from "../only-reads.ts";
import { operandsOf, valuesOf } from "../operands.ts";
import { decodesIf, keepsEveryLineIf, printsItsInput, printsSummary } from "../outputs.ts";
import { grepExcerpt, showsAll, showsUnless, splitsAtEquals } from "./excerpts.ts";

/** Prints its operands' content, perhaps changed, and has no way to write. */
const filter = (names: readonly string[], options: OptionList = "", more?: Partial<Program>) =>
  program({ names, options, reads: operandsOf, shows: showsAll, onlyReads: true, ...more });

/** One that can also write to the file of `--output`. */
const filterWithOutput = (names: readonly string[], options: OptionList, more?: Partial<Program>) =>
  filter(names, `o|output= ${options}`, {
    style: GNU,
    effects: writesOption("output"),
    shows: showsUnless(({ flags }) => flags.has("output")),
    onlyReads: { unlessOption: ["output"] },
    ...more,
  });

const SAME_LINES = { prints: keepsEveryLineIf(() => true) };
const BASE_OPTIONS = "w|wrap= d|D|decode";
const DECODER = { style: GNU, prints: decodesIf(({ flags }) => flags.has("decode")) };

const GREP_OPTIONS =
  "e|regexp= f|file= m|max-count= A|after-context= B|before-context= C|context= include= exclude= exclude-dir=";

const patternOperand = ({ flags, operands }: Call) => (flags.has("e", "f", "files") ? [] : operands.slice(0, 1));

const GREP: Partial<Program> = {
  reads(call) {
    const files = call.operands.slice(patternOperand(call).length);
    return files.length === 0 && call.flags.has("r", "R", "recursive") && !call.invocation.stdin
      ? [literal(".")]
      : files;
  },
  shows: (call) => grepExcerpt(call, [...patternOperand(call), ...call.flags.values("e")]),
  text: (call) => [...patternOperand(call), ...valuesOf("e", "include", "exclude", "exclude-dir", "glob")(call)],
  prints({ flags, operands: [pattern, ...files] }, { content, filtered }) {
    if (files.length > 0 && flags.has("l", "L")) return { ...filtered, listing: { roots: files, filtered: true } };
    const uses = (...letters: string[]) => flags.all.every(({ spelling }) => letters.includes(spelling));
    if (files.length > 0 || !content?.listing || !uses("E", "F", "i", "v", "z", "Z")) return filtered;
    const names = (uses("E") && cachesMatching(pattern?.text ?? "")) || content.listing.names;
    return { ...filtered, listing: { ...content.listing, filtered: true, isNarrowed: true, names } };
  },
};

/** `--arg` takes two words. */
const namedValues = ({ invocation: { args } }: Call) =>
  args.flatMap((arg, at) => (["--arg", "--argjson"].includes(arg.text) ? args.slice(at + 1, at + 3) : []));

function queryAndFiles(call: Call): Word[] {
  const named = new Set(namedValues(call));
  return call.operands.filter((word) => !named.has(word));
}

const queriedFiles = (call: Call) => queryAndFiles(call).slice(1);

const showsQueried = showsUnless(
  (call) =>
    call.flags.has("inplace") ||
    /(?:^|\| *)(?:keys(?:\[\])?|length|type|empty)$/.test(queryAndFiles(call)[0]?.text ?? ""),
);

/** Of the queries, only `..` looks like a path. With `-f`, the first operand really is one. */
const queryText = (call: Call) => [
  ...namedValues(call),
  ...queryAndFiles(call).filter(({ text }, at) => at === 0 && text === ".."),
];

export const filters = [
  filter(["cat"], "", {
    prints: printsItsInput,
    printsBlank: ({ invocation }) => textsOf(invocation.args).join(" ") === "/dev/null",
  }),
  filter(["tac"], "s|separator=", { text: valuesOf("separator") }),
  filter(["nl"], "s|number-separator=", { text: valuesOf("number-separator") }),
  filter(["zcat", "strings", "expand", "unexpand", "comm"]),
  filter(["rev"], "", { prints: decodesIf(() => true) }),
  filter(["fold", "fmt"], "w|width="),
  filter(["head"], "n|lines= c|bytes="),
  filter(["tail"], "n|lines= c|bytes=", {
    prints: keepsEveryLineIf(({ invocation }) => invocation.args.at(-1)?.text.endsWith("+2") === true),
  }),
  filter(["cut"], "d|delimiter= f|fields= c|characters= b|bytes= output-delimiter=", {
    ...SAME_LINES,
    text: valuesOf("delimiter", "output-delimiter"),
    shows: showsUnless((call) => splitsAtEquals(call, "delimiter") && call.flags.values("fields")[0]?.text === "1"),
  }),
  filter(["paste"], "d|delimiters=", { text: valuesOf("delimiters") }),
  filter(["join"], "t= o= a= v= e= j= 1= 2=", { text: valuesOf("t", "e") }),
  filter(["column"], "s|separator= o|output-separator= c|output-width= N|table-columns=", {
    text: valuesOf("separator", "output-separator"),
  }),
  filter(["grep", "egrep", "fgrep"], `${GREP_OPTIONS} exclude-from=`, { ...GREP, style: GNU }),
  filter(["rg"], `${GREP_OPTIONS} g|glob= t|type= files ignore-file= pre= hostname-bin=`, {
    ...GREP,
    onlyReads: { unlessOption: ["pre", "hostname-bin"] },
  }),
  filter(["jq"], "indent=", { reads: queriedFiles, shows: showsQueried, text: queryText }),
  filter(["yq"], "i|inplace|in-place s|split-exp= split-exp-file= o= p= I= indent=", {
    effects(call, does) {
      if (call.flags.has("inplace")) for (const word of queriedFiles(call)) does.write(word, "edit");
    },
    reads: queriedFiles,
    shows: showsQueried,
    onlyReads: {
      unlessOption: ["inplace", "in-place", "split-exp", "split-exp-file", "security-enable-system-operator"],
    },
  }),
  filterWithOutput(
    ["sort", "gsort"],
    "k|key= t|field-separator= S|buffer-size= T|temporary-directory= compress-program=",
    {
      ...SAME_LINES,
      text: valuesOf("field-separator"),
      onlyReads: { unlessOption: ["output", "compress-program", "temporary-directory"] },
    },
  ),
  filterWithOutput(["shuf"], "n|head-count= i|input-range="),
  filterWithOutput(["iconv"], "f|from-code= t|to-code="),
  filterWithOutput(["base64"], BASE_OPTIONS, DECODER),
  filterWithOutput(["pv"], "s|size= L|rate-limit= B|buffer-size= N|name= i|interval=", {
    prints: printsItsInput,
    onlyReads: undefined,
  }),
  filter(["base32", "basenc"], BASE_OPTIONS, DECODER),
  filter(["uniq"], "f|skip-fields= s|skip-chars= w|check-chars=", {
    style: GNU,
    effects: writesSecondOperand,
    reads: ({ operands }) => operands.slice(0, 1),
    onlyReads: { unless: operandBeyond(1) },
  }),
  filter(["xxd"], "c= g= l= s= o= n=", {
    effects: writesSecondOperand,
    reads: ({ operands }) => operands.slice(0, 1),
    prints: decodesIf(({ flags }) => flags.has("r")),
    onlyReads: { unlessOption: ["r"], unless: operandBeyond(1) },
  }),
  program({ names: ["tr"], ...SAME_LINES, shows: showsAll, text: "all", onlyReads: true }),
  program({ names: ["uudecode", "rot13"], reads: operandsOf, prints: decodesIf(() => true) }),
  filter(["diff"], "l|paginate q|brief x|exclude= I= F= L=", {
    shows: showsUnless(({ flags }) => flags.has("brief")),
    onlyReads: { unlessOption: ["paginate"] },
  }),
  filter(["od", "hexdump"]),
  program({ names: ["cmp"], onlyReads: true }),
  program({ names: ["seq", "expr"], text: "all", onlyReads: true }),
  program({
    names: ["wc", "cksum", "md5sum", "sha1sum", "sha224sum", "sha256sum", "sha384sum", "sha512sum", "b2sum"],
    prints: printsSummary,
    onlyReads: true,
  }),
  program({ names: ["shasum", "b3sum", "xxhsum"], prints: printsSummary }),
];
