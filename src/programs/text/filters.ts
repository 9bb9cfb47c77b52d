import { type Program, program } from "../../model/program.ts";
import type { Call } from "../../syntax/command.ts";
import { GNU, type OptionList } from "../../syntax/options.ts";
import { textsOf } from "../../syntax/shell/word.ts";
import { writesOption, writesSecondOperand } from "../files/writers.ts";
import { operandBeyond } from "../only-reads.ts";
import { operandsOf, valuesOf } from "../operands.ts";
import { decodesIf, keepsEveryLineIf, printsItsInput, printsSummary } from "../outputs.ts";
import { showsAll, showsUnless, splitsAtEquals } from "./excerpts.ts";

/** It then prints no more than the command before it does. */
const filtersPipe = ({ operands, invocation }: Call) => operands.length === 0 && Boolean(invocation.stdin?.producer);

/** Prints its operands' content, perhaps changed, and has no way to write. */
const filter = (names: readonly string[], options: OptionList = "", more?: Partial<Program>) =>
  program({
    names,
    options,
    reads: operandsOf,
    shows: showsAll,
    onlyReads: true,
    printsNoSecrets: filtersPipe,
    ...more,
  });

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

export default [
  filter(["cat"], "", {
    prints: printsItsInput,
    printsBlank: ({ operands }) => textsOf(operands).join(" ") === "/dev/null",
  }),
  filter(["tac"], "s|separator=", { text: valuesOf("separator") }),
  filter(["nl"], "s|number-separator=", { text: valuesOf("number-separator") }),
  filter(["zcat", "strings", "expand", "unexpand", "comm"]),
  filter(["rev"], "", { prints: decodesIf(() => true) }),
  filter(["fold", "fmt"], "w|width="),
  // A few characters only show what kind of key it is.
  filter(["head"], "n|lines= c|bytes=", {
    shows: showsUnless(({ flags }) => /^(?:\d|10)$/.test(flags.value("bytes")?.text ?? "")),
  }),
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

  filterWithOutput(
    ["sort", "gsort"],
    "k|key= t|field-separator= S|buffer-size= T|temporary-directory= compress-program= -bdfghiMnrRsuVz",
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
  filter(["uniq"], "f|skip-fields= s|skip-chars= w|check-chars= -cdDiuz", {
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
    printsNoSecrets: true,
  }),
  program({ names: ["shasum", "b3sum", "xxhsum"], prints: printsSummary, isComplete: true }),
];
