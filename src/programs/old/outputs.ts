import { family } from "../../model/program.ts";
import { rule } from "../../model/rule.ts";
import { type Call, command } from "../../syntax/command.ts";
import { readArchiving, readUnpacking } from "./archives.ts";

const PROGRAMS = "tar|cc|gcc|g++|c++|clang|clang++";

/** With `-E` or `-M`, a compiler's output is source. */
const outputOf = ({ invocation, flags }: Call) =>
  invocation.program === "tar"
    ? readArchiving(invocation)?.file
    : flags.has("E", "M", "MM")
      ? undefined
      : flags.value("o");

/** The folder that an archive's or another folder's content is poured into. */
function filledFolder({ invocation, operands }: Call) {
  if (invocation.program !== "cp" && invocation.program !== "rsync") return readUnpacking(invocation)?.folder;
  const content = invocation.program === "cp" ? /\/[.*]$/ : /\/[.*]?$/;
  return operands.slice(0, -1).some(({ text }) => content.test(text)) ? operands.at(-1) : undefined;
}

export const outputRules = family(`${PROGRAMS} unzip cp rsync`, () => [
  rule({
    id: "write.unpack-over-system",
    on: command("tar|unzip|cp|rsync", "k|n|keep-old-files|skip-old-files|no-clobber|ignore-existing|dry-run|harmless"),
    when: (call) => /^\/(?:etc\/?)?$/.test(filledFolder(call)?.text ?? "") && !call.flags.has("harmless"),
    verdict: "ask",
    reason: "Replaces system files with an archive's or a folder's.",
    advice: "List its content first.",
    matches: ["tar xf rootfs.tar -C /", "unzip -o patch.zip -d /etc", "rsync -a rootfs/ /", "cp -a rootfs/. /"],
    ignores: ["tar -xzf go.tgz -C /usr/local", "tar czf etc.tgz -C / etc", "rsync -an rootfs/ /", "cp -r app /"],
  }),
  rule({
    id: "slip.output-name",
    on: command(PROGRAMS, "o=", { singleDash: true }),
    when: (call) =>
      /\.(?:[ch](?:pp)?|cc|py|[jt]s|go|rs|java|sh|txt|md|pdf|docx?|jpe?g|png)$/.test(outputOf(call)?.text ?? ""),
    verdict: "ask",
    reason: "Overwrites what looks like one of its input files.",
    detail: (call) => `${outputOf(call)?.text} stands where the output's name goes.`,
    matches: ["tar czf main.c util.c", "gcc -o main.c main"],
    ignores: ["tar czf src.tgz main.c", "gcc -o main main.c", "gcc -E -o expanded.c main.c"],
  }),
]);
