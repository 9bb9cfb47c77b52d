import { oncePer } from "../../base/memory.ts";
import { type Program, program } from "../../model/program.ts";
import { inLine, rewritten } from "../../model/suggest.ts";
import type { Call } from "../../syntax/command.ts";
import { asCommand } from "../../syntax/shell/launch.ts";
import type { Word } from "../../syntax/shell/word.ts";
import { ANY_OPERAND, works } from "../everyday.ts";
import { argumentLike } from "../only-reads.ts";
import { filledIn, PLACEHOLDERS } from "../shell/items.ts";
import { FD_OPTIONS, type FileSearch, here, readFd, readFind } from "./searches.ts";
import { writesOption } from "./writers.ts";

const FIND_ACTIONS = ["-delete", "-fprint", "-fprint0", "-fprintf", "-fls"];
const FIND_TEXT_TESTS = ["-path", "-ipath", "-wholename", "-regex", "-iregex", "-name", "-lname", "-printf"];
/** In `-fstype -name -exec`, it takes find's whole grammar to tell whether `-exec` is a value or starts a command. */
const FIND_PUZZLE = /^-(?!no)(\w*(name|path|regex|printf|type|user|group|size|perm|time|min)|newer\w*) -(exec|ok)/;

/** A search has a grammar of its own, which is read once for each call. */
function searching(read: (args: readonly Word[]) => FileSearch): Pick<Program, "launches" | "effects" | "prints"> {
  const searchOf = oncePer((call: Call) => read(call.invocation.args));
  return {
    launches: (call, known) =>
      searchOf(call).commands.flatMap(({ words, items }) => {
        const listing = { ...items, isHandedOn: true };
        const item = known.holes.itemOf({ origin: "program", listing, producer: call.invocation.program });
        return asCommand(filledIn(words, PLACEHOLDERS, item, known), { takesStdin: true, isAside: true });
      }),
    effects(call, does) {
      const { deleted, reports } = searchOf(call);
      if (deleted) does.deleteFound(deleted, false);
      for (const report of reports) does.write(report, "replace");
    },
    prints: (call) => ({ origin: "program", listing: searchOf(call).printed }),
  };
}

/** Programs that list files. */
export default [
  program({
    names: ["find", "bfs"],
    ...searching(readFind),
    preview({ invocation }, line) {
      const printing = rewritten(invocation, ({ text }) => (text === "-delete" ? "-print" : undefined));
      return inLine(line, invocation, printing);
    },
    text: ({ invocation: { args } }) => args.filter((_, at) => FIND_TEXT_TESTS.includes(args[at - 1]?.text ?? "")),
    onlyReads: {
      unless: ({ invocation: { args } }) =>
        args.find(({ text }, at) => FIND_ACTIONS.includes(text) || FIND_PUZZLE.test(`${args[at - 1]?.text} ${text}`))
          ?.text,
    },
    printsNoSecrets: true,
  }),
  program({
    names: ["fd", "fdfind"],
    options: FD_OPTIONS,
    ...searching(readFd),
    onlyReads: { unlessOption: ["exec", "exec-batch"] },
  }),
  program({
    names: ["ls"],
    options: "I|ignore=",
    prints({ operands }) {
      // `ls dir` prints bare names, which the reader takes to be in its own folder.
      const patterns = operands.filter((word) => word.kind === "glob");
      return { origin: "program", listing: { roots: here(patterns), filtered: operands.length > 0 } };
    },
    onlyReads: true,
    printsNoSecrets: true,
  }),
  program({
    names: ["tree"],
    options: "o= L= P= I= H= T=",
    effects: writesOption("o"),
    // Its valued options take the next word even from the middle of a bundle. -R writes a page into each folder.
    onlyReads: { unless: argumentLike(/^-(?!-).*[oR]|^--output/) },
    printsNoSecrets: true,
  }),
  program({
    names: ["file"],
    options: "C|compile p|preserve-date m|magic-file= f|files-from= F|separator= e|exclude= P|parameter=",
    onlyReads: { unlessOption: ["compile", "preserve-date"] },
  }),
  program({ names: ["ll", "eza"], printsNoSecrets: true, subcommands: [works("*", "l a R S", ANY_OPERAND)] }),
];
