import type { Collector } from "../../model/collector.ts";
import { program } from "../../model/program.ts";
import type { Call } from "../../syntax/command.ts";
import { GNU } from "../../syntax/options.ts";
import type { Word } from "../../syntax/shell/word.ts";
import { append, basename } from "../../syntax/shell/word.ts";

const SHARED = "t|target-directory= T|no-target-directory S|suffix= b|backup=? f|force i|interactive";

/** Each source, with the path that it lands on as far as the line shows. */
function landings({ flags, operands }: Call, does: Collector): { from: Word; to: Word }[] {
  const folder = flags.value("target-directory");
  const last = folder ?? operands.at(-1);
  if (!last) return [];
  const sources = folder ? operands : operands.slice(0, -1);
  const goesInside = (folder || sources.length > 1 || does.isFolder(last)) && !flags.has("T");
  return sources.map((from) => ({ from, to: goesInside ? append(last, `/${basename(from.text)}`) : last }));
}

function place(call: Call, does: Collector, keepsOld: boolean): void {
  const { flags } = call;
  const hasBackup = flags.has("backup") && !["none", "off"].includes(flags.value("backup")?.text ?? "");
  for (const { from, to } of landings(call, does)) {
    const mode = keepsOld || hasBackup ? "append" : from.text === "/dev/null" ? "empty" : "replace";
    does.write(to, mode, { source: from });
    does.fill(to, does.contentOf(from));
  }
}

/** It skips what is there, or asks a person: a pipe may answer yes. */
function sparesOld({ flags, invocation }: Call, choice: string | undefined): boolean {
  if (choice === "no-clobber" || flags.value("update")?.text.startsWith("none")) return true;
  return choice === "interactive" && !invocation.stdin;
}

export const copiers = [
  program({
    names: ["cp"],
    options: `${SHARED} n|no-clobber r|R|recursive a|archive update=? preserve=? no-preserve= sparse= reflink=?`,
    style: GNU,
    effects(call, does) {
      // Unlike mv's, cp's -f overrides neither.
      const keepsOld = sparesOld(call, call.flags.lastOf("interactive", "no-clobber"));
      place(call, does, keepsOld);
      const folder = call.operands.slice(0, -1).find(({ text }) => /\/[.*]$/.test(text));
      if (folder && !keepsOld) does.unpack("folder", folder, call.operands.at(-1));
    },
  }),
  program({
    names: ["mv"],
    options: `${SHARED} n|no-clobber update=?`,
    style: GNU,
    effects(call, does) {
      for (const { from, to } of landings(call, does)) does.move(from, to);
      place(call, does, sparesOld(call, call.flags.lastOf("force", "interactive", "no-clobber")));
    },
  }),
  program({
    names: ["ln"],
    options: `${SHARED} n|no-dereference s|symbolic`,
    style: GNU,
    effects(call, does) {
      const { flags, operands } = call;
      for (const word of operands.slice(0, operands.length > 1 && !flags.has("t") ? -1 : undefined)) does.open(word);
      place(call, does, flags.lastOf("force", "interactive") !== "force");
    },
  }),
  program({
    names: ["install"],
    options: "t|target-directory= T|no-target-directory S|suffix= b|backup=? m|mode= o|owner= g|group= d|directory",
    style: GNU,
    effects(call, does) {
      if (!call.flags.has("directory")) place(call, does, false);
    },
  }),
];
