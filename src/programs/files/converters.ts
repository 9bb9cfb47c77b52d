import type { Collector } from "../../model/collector.ts";
import { program } from "../../model/program.ts";
import type { Call } from "../../syntax/command.ts";
import type { Word } from "../../syntax/shell/word.ts";
import { operandsOf } from "../operands.ts";
import { writesOption } from "./writers.ts";

/** Their many options are not listed, so a file is told from an option's value by its ending. */
const looksLikeFile = ({ text }: Word) => /^[^-+:][^:]*\.[a-z]\w{1,4}$/i.test(text);

function writesLastArgument({ invocation: { args } }: Call, does: Collector): void {
  const output = args.findLast(({ text }) => text !== "-y");
  if (!output || !looksLikeFile(output)) return;
  does.write(output, does.modeFor(output, { origin: "file", files: args.filter((word) => word !== output) }));
}

function mogrify({ invocation: { args } }: Call, does: Collector): void {
  if (args.some(({ text }) => text === "-path" || text === "-format")) return;
  for (const file of args.filter(looksLikeFile)) does.write(file, "edit");
}

/** Programs that turn files into others, or rewrite them in place. */
export default [
  program({ names: ["pandoc"], options: "o|output= f|from= t|to=", effects: writesOption("output") }),
  program({
    names: ["ffmpeg"],
    effects(call, does) {
      // Without -y, it asks before it overwrites.
      if (call.invocation.args.some(({ text }) => text === "-y")) writesLastArgument(call, does);
    },
  }),
  program({
    names: ["convert", "magick"],
    effects(call, does) {
      const action = call.invocation.args[0]?.text;
      if (action === "mogrify") mogrify(call, does);
      else if (action !== "identify" && action !== "display") writesLastArgument(call, does);
    },
  }),
  program({ names: ["mogrify"], effects: mogrify }),
  program({
    names: ["dos2unix", "unix2dos"],
    options: "n|newfile i|info=? c|convmode= O|to-stdout",
    effects({ flags, operands }, does) {
      if (flags.has("info", "to-stdout")) return;
      const isInPairs = flags.has("newfile");
      for (const file of operands.filter((_, at) => !isInPairs || at % 2 === 1))
        does.write(file, isInPairs ? "replace" : "edit");
    },
    reads: operandsOf,
  }),
  program({
    names: ["sd"],
    options: "p|preview f|flags= n|max-replacements=",
    effects({ flags, operands }, does) {
      if (!flags.has("preview")) for (const file of operands.slice(2)) does.write(file, "edit");
    },
  }),
];
