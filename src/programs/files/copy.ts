import { basename } from "../../base/paths.ts";
import type { Collector } from "../../model/collector.ts";
import type { Transfer } from "../../model/effect.ts";
import { program } from "../../model/program.ts";
import type { Call } from "../../syntax/command.ts";
import { GNU } from "../../syntax/options.ts";
import { append, type Word } from "../../syntax/shell/word.ts";
import { hasOnly } from "../operands.ts";

interface Placement {
  readonly source: Word;
  readonly to: Word;
  readonly folder?: Word;
}

export const inside = (folder: Word, source: Word): Placement => ({
  source,
  to: append(folder, `/${basename(source.text.replace(/\/+$/, ""))}`),
  folder,
});

const SHARED = "t|target-directory= T|no-target-directory S|suffix= b|backup=? f|force i|interactive -vZ";

/** Each source, with the path that it lands on as far as the line shows. */
function landings({ flags, operands }: Call, does: Collector): Placement[] {
  const given = flags.value("target-directory");
  const last = given ?? operands.at(-1);
  if (!last) return [];
  // In `mv *.txt`, the last match is where the others go.
  const sources = given || (operands.length === 1 && last.kind === "glob") ? operands : operands.slice(0, -1);
  const goesInside = (given || sources.length > 1 || does.isFolder(last)) && !flags.has("T");
  return sources.map((source) => (goesInside ? inside(last, source) : { source, to: last }));
}

function place(call: Call, does: Collector, how: Transfer["how"], keepsOld: boolean): void {
  const { flags } = call;
  const hasBackup = flags.has("backup") && !["none", "off"].includes(flags.value("backup")?.text ?? "");
  for (const { source, to, folder } of landings(call, does)) {
    const content = does.contentOf(source);
    const replacing = source.text === "/dev/null" ? "empty" : does.modeFor(to, content);
    does.write(to, keepsOld || hasBackup ? "append" : replacing, { transfer: { how, sources: [source], folder } });
    does.fill(to, content);
    if (how === "link") does.link(to, source, flags.has("s") && !flags.has("r", "relative"));
    if (how === "move") does.move(source, to, keepsOld);
  }
}

/** It skips what is there, or asks a person: a pipe may answer yes. */
function sparesOld({ flags, invocation }: Call, choice: string | undefined): boolean {
  if (choice === "no-clobber" || flags.value("update")?.text.startsWith("none")) return true;
  return choice === "interactive" && !invocation.stdin;
}

export default [
  program({
    names: ["cp"],
    isComplete: hasOnly("r a f n t T p v verbose preserve"),
    options: `${SHARED} n|no-clobber s|symbolic-link r|R|recursive a|archive update=? preserve=? no-preserve= sparse= reflink=?
      -dHlLpPux parents remove-destination`,
    style: GNU,
    effects(call, does) {
      // Unlike mv's, cp's -f overrides neither.
      const keepsOld = sparesOld(call, call.flags.lastOf("interactive", "no-clobber"));
      const isLinking = call.flags.has("symbolic-link");
      place(call, does, isLinking ? "link" : "copy", keepsOld);
      if (call.flags.has("no-target-directory") && !keepsOld) does.unpack("folder", call.operands[0], call.operands[1]);
      const folder = call.operands.slice(0, -1).find(({ text }) => /\/[.*]$/.test(text));
      if (folder && !keepsOld) does.unpack("folder", folder, call.operands.at(-1));
    },
  }),
  program({
    names: ["mv"],
    isComplete: hasOnly("f n t T v verbose"),
    options: `${SHARED} n|no-clobber update=? -u`,
    style: GNU,
    effects(call, does) {
      place(call, does, "move", sparesOld(call, call.flags.lastOf("force", "interactive", "no-clobber")));
    },
  }),
  program({
    names: ["rename", "prename", "perl-rename"],
    options: "n|nono|no-act|dry-run e= E= -fiov",
    // Perl's takes an expression, and keeps old files unless it is forced. util-linux's takes two words, which name no file.
    effects({ flags, operands }, does) {
      if (flags.has("no-act")) return;
      const isPerls = flags.has("e", "E") || /^(?:s|y|tr)\W|^\$/.test(operands[0]?.text ?? "");
      const mayOverwrite = isPerls ? flags.has("f", "force") : !flags.has("o", "no-overwrite", "i", "interactive");
      for (const word of operands.slice(flags.has("e", "E") ? 0 : 1)) {
        // The new names are not worked out, but two of these files may get the same one.
        if (mayOverwrite) does.write(word, "edit");
        else does.open(word);
      }
    },
  }),
  program({
    names: ["ln"],
    isComplete: hasOnly("s f n t T r v verbose"),
    options: `${SHARED} n|no-dereference s|symbolic -dFhLPr`,
    style: GNU,
    effects(call, does) {
      const { flags, operands } = call;
      for (const word of operands.slice(0, operands.length > 1 && !flags.has("t") ? -1 : undefined)) does.open(word);
      place(call, does, "link", flags.lastOf("force", "interactive") !== "force");
    },
  }),
  program({
    names: ["install"],
    isComplete: hasOnly("d m o g t T D p v"),
    options:
      "t|target-directory= T|no-target-directory S|suffix= b|backup=? m|mode= o|owner= g|group= d|directory -cCDpsv",
    style: GNU,
    effects(call, does) {
      if (!call.flags.has("directory")) place(call, does, "copy", false);
    },
  }),
];
