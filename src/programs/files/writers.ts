import type { Collector } from "../../model/collector.ts";
import type { Write } from "../../model/effect.ts";
import { type Program, program } from "../../model/program.ts";
import { overwrites } from "../../model/subcommand.ts";
import type { Call } from "../../syntax/command.ts";
import { GNU } from "../../syntax/options.ts";
import { dropPrefix } from "../../syntax/shell/word.ts";
import { operandBeyond } from "../only-reads.ts";
import { hasArgumentLike, hasOnly } from "../operands.ts";
import { printsItsInput, printsNothing } from "../outputs.ts";
import { showsAll, showsUnless } from "../text/excerpts.ts";

/** Replaces the files that these options name. One that is also an input is only changed: `sort -o f f`. */
export const writesOption =
  (...names: string[]) =>
  ({ flags, operands }: Call, does: Collector): void => {
    for (const word of flags.values(...names))
      does.write(word, does.modeFor(word, { origin: "file", files: operands }));
  };

/** For tools whose second operand, if they have one, is their output. */
export function writesSecondOperand({ operands: [, output] }: Call, does: Collector): void {
  if (output) does.write(output, "replace");
}

function dd(call: Call, does: Collector): void {
  const output = call.invocation.args.findLast(({ text }) => text.startsWith("of="));
  if (!output) return;
  const has = (pattern: RegExp) => hasArgumentLike(call, pattern);
  const replacing = has(/^if=\/dev\/null$/) && !has(/^seek=/) ? "empty" : "replace";
  const raw = { isNoise: has(/^if=\/dev\/(?:zero|u?random)$/), isBounded: has(/^count=/), isInPlace: has(/notrunc/) };
  does.write(dropPrefix(output, 3), has(/^oflag=.*append/) ? "append" : replacing, { raw });
}

function modeOfTruncating(size = ""): Write["mode"] {
  if (size.startsWith("+")) return "append";
  return /^(?:<?0+[a-z]*$|-)/i.test(size) ? "empty" : "edit";
}

const COPIES_INPUT: Partial<Program> = {
  options: "a|append -ip",
  style: GNU,
  effects({ flags, operands, invocation }, does) {
    for (const word of operands) {
      does.write(word, flags.has("append") ? "append" : does.modeFor(word, invocation.stdin));
      if (invocation.stdin) does.fill(word, invocation.stdin);
    }
  },
  prints: printsItsInput,
  shows: showsAll,
  onlyReads: { unless: operandBeyond(0) },
  isComplete: hasOnly("a i p"),
};

/** Programs whose work is to write a file. */
export default [
  program({
    names: ["tee"],
    ...COPIES_INPUT,
    appendOption: "-a",
    emptiesAtOnce: ({ flags, operands }) => (flags.has("append") ? [] : operands),
  }),
  program({ names: ["sponge"], ...COPIES_INPUT }),
  program({
    names: ["dd", "dcfldd", "dc3dd"],
    effects: dd,
    isRiskyUnfinished: () => true,
    reads: ({ operands }) => operands.filter(({ text }) => text.startsWith("if=")).map((word) => dropPrefix(word, 3)),
    shows: showsUnless(({ operands }) => operands.some(({ text }) => text.startsWith("of="))),
  }),
  program({ names: ["ddrescue", "dd_rescue"], options: "r= b= c= i= o= s= m= -dfn", effects: writesSecondOperand }),
  program({
    names: ["truncate"],
    isComplete: hasOnly("s c"),
    options: "s|size= r|reference= c|no-create",
    style: GNU,
    effects({ flags, operands }, does) {
      const size = flags.value("size")?.text;
      if (size === undefined && !flags.has("reference")) return;
      for (const word of operands) does.write(word, modeOfTruncating(size), { expectsFile: true });
    },
  }),
  program({
    names: ["fallocate"],
    options: "l|length= o|offset= p|punch-hole z|zero-range c|collapse-range",
    style: GNU,
    effects({ flags, operands: [file] }, does) {
      if (file) does.write(file, flags.has("punch-hole", "zero-range", "collapse-range") ? "edit" : "append");
    },
  }),
  program({
    names: ["touch"],
    isComplete: true,
    options: "d|date= r|reference= t= -acfhm",
    effects({ operands }, does) {
      for (const word of operands) does.open(word);
    },
  }),
  program({
    names: ["mkdir"],
    isComplete: true,
    options: "m|mode= p|parents",
    effects({ flags, operands }, does) {
      for (const word of operands) does.make(word, !flags.has("parents"));
    },
    prints: printsNothing,
  }),
  program({
    names: ["patch"],
    options: "p|strip= i|input= d|directory= o|output= r|reject-file= B|prefix= z|suffix= F|fuzz= D|ifdef=",
    // Without an operand, only the patch says which files change.
    subcommands: [overwrites(({ flags, operands }) => operands.length === 0 && !flags.has("dry-run"))],
    effects({ flags, operands: [file] }, does) {
      if (file && !flags.has("dry-run")) does.write(flags.value("output") ?? file, "edit");
    },
  }),
  program({
    names: ["qemu-img"],
    options: "f= O= o= t=",
    effects(call, does) {
      const [action, ...files] = call.operands;
      const output = files.at(-1);
      if (action?.text === "convert" && output) does.write(output, "replace");
      if (action?.text === "dd") dd(call, does);
    },
  }),
  program({
    names: ["fio"],
    options: "filename= rw|readwrite=",
    effects({ flags }, does) {
      if (/write|rw|trim/.test(flags.value("rw")?.text ?? ""))
        for (const word of flags.values("filename")) does.write(word, "edit");
    },
  }),
];
