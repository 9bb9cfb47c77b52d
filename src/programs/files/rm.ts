import { basename } from "../../base/paths.ts";
import type { Collector } from "../../model/collector.ts";
import type { Delete } from "../../model/effect.ts";
import { program } from "../../model/program.ts";
import { rule } from "../../model/rule.ts";
import { inLine } from "../../model/suggest.ts";
import { GNU } from "../../syntax/options.ts";
import { literal, type Word } from "../../syntax/shell/word.ts";
import { hasOnly } from "../operands.ts";
import { removeWithSwitches } from "./windows.ts";

export const noPreserveRoot = () =>
  rule({
    id: "delete.no-preserve-root",
    when: ({ flags }) => flags.has("no-preserve-root"),
    verdict: "block",
    reason: "Turns off the last guard against wiping the system.",
    matches: ["rm -rf --no-preserve-root /", "rm -r --no-preserve-root $DIR"],
    ignores: ["rm -rf --preserve-root build"],
  });

export const RM_OPTIONS =
  "r|R|recursive f|force i I interactive=? d|dir no-preserve-root preserve-root=? v|verbose help version";

function toTrash(files: readonly Word[], does: Collector): void {
  for (const file of files)
    does.move(file, literal(`${does.around.home}/.local/share/Trash/files/${basename(file.text)}`));
}

/** Under a program that hands it files, it is only echoed. Otherwise its target is listed. */
function preview({ invocation, target }: Delete, line: string): string | undefined {
  const start = invocation.name?.span?.start;
  if (start === undefined) return undefined;
  if (["find", "xargs"].includes(invocation.parent?.program ?? ""))
    return `${line.slice(0, start)}echo ${line.slice(start)}`;
  return target.word.span && !invocation.cwdIfCdFails
    ? inLine(line, invocation, `ls -la ${target.word.source}`)
    : undefined;
}

export default [
  program({
    names: ["rm"],
    isComplete: hasOnly("r f d v I preserve-root one-file-system"),
    options: RM_OPTIONS,
    style: GNU,
    effects({ flags, operands, invocation }, does) {
      if (flags.has("version")) return;
      // With -i, rm itself asks about each file.
      const asksItself = flags.lastOf("i", "I", "force", "interactive") === "i" && !invocation.stdin;
      for (const word of operands)
        if (!asksItself || word.text.startsWith("/")) does.delete(word, flags.has("recursive"));
    },
    preview,
    isRiskyUnfinished: ({ flags }) => flags.has("recursive", "force"),
    rules: () => [noPreserveRoot()],
  }),
  program({
    names: ["unlink"],
    isComplete: true,
    effects({ operands }, does) {
      for (const word of operands) does.delete(word, false);
    },
  }),
  program({
    names: ["rimraf"],
    options: "impl= tmp= max-retries= retry-delay= backoff=",
    effects({ operands }, does) {
      for (const word of operands) does.delete(word, true);
    },
  }),
  program({
    names: ["del-cli"],
    options: "d|dry-run",
    effects({ flags, operands }, does) {
      if (!flags.has("dry-run")) for (const word of operands) does.delete(word, true);
    },
  }),
  program({
    names: ["rmdir"],
    isComplete: true,
    effects(call, does) {
      if (!removeWithSwitches(call, does))
        for (const word of call.operands) does.delete(word, false, { extent: "empty" });
    },
  }),
  program({
    names: ["trash", "trash-put", "gvfs-trash", "rip", "gomi"],
    options: "trash-dir= graveyard=",
    effects: ({ operands }, does) => toTrash(operands, does),
  }),
  program({
    names: ["kioclient", "kioclient5"],
    effects({ operands: [action, ...files] }, does) {
      if (action?.text === "move" && files.at(-1)?.text.startsWith("trash:")) toTrash(files.slice(0, -1), does);
    },
  }),
  program({
    names: ["gio"],
    effects({ operands: [action, ...files] }, does) {
      if (action?.text === "trash") toTrash(files, does);
      const [file, destination] = files;
      if (action?.text === "move" && file && destination) does.move(file, destination);
      if (action?.text === "remove") for (const word of files) does.delete(word, false);
    },
  }),
];
