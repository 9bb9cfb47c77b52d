import { program } from "../../model/program.ts";
import { rule } from "../../model/rule.ts";
import type { Call } from "../../syntax/command.ts";
import type { Word } from "../../syntax/shell/word.ts";
/** `gcc -o main.c main`: the output's name was left out, or the two were swapped. */
export const outputNameSlip = (outputOf: (call: Call) => Word | undefined) =>
  rule({
    id: "slip.output-name",
    when: (call) =>
      /\.(?:[ch](?:pp)?|cc|py|[jt]s|go|rs|java|sh|txt|md|pdf|docx?|jpe?g|png)$/.test(outputOf(call)?.text ?? ""),
    verdict: "ask",
    reason: "Overwrites what looks like one of its input files.",
    detail: (call) => `${outputOf(call)?.text} stands where the output's name goes.`,
    matches: ["tar czf main.c util.c", "gcc -o main.c main"],
    ignores: ["tar czf src.tgz main.c", "gcc -o main main.c", "gcc -E -o expanded.c main.c"],
  });

export const compilers = program({
  names: ["cc", "gcc", "g++", "c++", "clang", "clang++"],
  options: "o=",
  style: { singleDash: true },
  // With `-E` or `-M`, a compiler's output is source.
  rules: () => [outputNameSlip(({ flags }) => (flags.has("E", "M", "MM") ? undefined : flags.value("o")))],
});
