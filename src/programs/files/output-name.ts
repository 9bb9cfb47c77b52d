import { words } from "../../base/names.ts";
import { program } from "../../model/program.ts";
import { rule } from "../../model/rule.ts";
import type { Call } from "../../syntax/command.ts";
import type { Word } from "../../syntax/shell/word.ts";

const INPUT_ENDINGS = words("c h cpp hpp cc py js ts go rs java sh txt md pdf doc docx jpg jpeg png");

const looksLikeInput = (file: Word | undefined) => INPUT_ENDINGS.some((ending) => file?.text.endsWith(`.${ending}`));

/** With `-E` or `-M`, a compiler's output is source. */
const compiledTo = ({ flags }: Call) => (flags.has("E", "M", "MM") ? undefined : flags.value("o"));

/** `gcc -o main.c main`: the output's name was left out, or the two were swapped. */
export const outputNameSlip = (outputOf: (call: Call) => Word | undefined) =>
  rule({
    id: "slip.output-name",
    when: (call) => looksLikeInput(outputOf(call)),
    verdict: "ask",
    reason: "Overwrites what looks like one of its input files.",
    detail: (call) => `${outputOf(call)?.text} stands where the output's name goes.`,
    matches: ["tar czf main.c util.c", "gcc -o main.c main"],
    ignores: ["tar czf src.tgz main.c", "gcc -o main main.c", "gcc -E -o expanded.c main.c"],
  });

export default program({
  names: ["cc", "gcc", "g++", "c++", "clang", "clang++"],
  options: "o=",
  style: { singleDash: true },
  effects(call, does) {
    // Any other output is build output, which the next build makes again.
    const output = compiledTo(call);
    if (output && looksLikeInput(output)) does.write(output, "replace");
  },
  rules: () => [outputNameSlip(compiledTo)],
});
