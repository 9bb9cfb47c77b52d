import { readArchiving } from "../../shell/archives.ts";
import { type Call, program } from "../../shell/command.ts";
import { group, rule } from "../rule.ts";

const PROGRAMS = "tar|cc|gcc|g++|c++|clang|clang++";

/** With `-E` or `-M`, a compiler's output is source. */
const outputOf = ({ invocation, flags }: Call) =>
  invocation.program === "tar"
    ? readArchiving(invocation)?.file
    : flags.has("E", "M", "MM")
      ? undefined
      : flags.value("o");

export const outputRules = group(PROGRAMS, () => [
  rule({
    id: "slip.output-name",
    on: program(PROGRAMS, "o=", { singleDash: true }),
    when: (call) =>
      /\.(?:[ch](?:pp)?|cc|py|[jt]s|go|rs|java|sh|txt|md|pdf|docx?|jpe?g|png)$/.test(outputOf(call)?.text ?? ""),
    verdict: "ask",
    reason: "Overwrites what looks like one of its input files.",
    detail: (call) => `${outputOf(call)?.text} stands where the output's name goes.`,
    matches: ["tar czf main.c util.c", "gcc -o main.c main"],
    ignores: ["tar czf src.tgz main.c", "gcc -o main main.c", "gcc -E -o expanded.c main.c"],
  }),
]);
