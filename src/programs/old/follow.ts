import { fileKey } from "../../base/paths.ts";
import type { Knowledge } from "../../syntax/shell/frame.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { contentOf, saveCopies } from "../../syntax/shell/streams.ts";
import { append, basename, literal } from "../../syntax/shell/word.ts";
import { readUnpacking } from "./archives.ts";
/** A copy keeps its origin. A file that was shown in a pager or editor counts as reviewed. */
export function followFiles(invocation: Invocation, known: Knowledge): void {
  const { program, args, cwd } = invocation;

  const unpacking = readUnpacking(invocation);
  if (unpacking) {
    const { file, folder } = unpacking;
    const archive = file ? contentOf(file, cwd, known) : invocation.stdin;
    const isOwnFolder = folder !== undefined && folder.text !== ".";
    if (archive?.origin === "download") known.unpacked.set(fileKey(folder?.marked ?? ".", cwd), isOwnFolder);
  } else if (/^(?:cp|mv|install|ln)$/.test(program)) {
    const [from, to] = args.slice(-2);
    if (!from || !to) return;
    const copy = /(?:\/|^\.)$/.test(to.text) ? append(to, `/${basename(from.text)}`) : to;
    saveCopies([copy], contentOf(from, cwd, known), invocation, known);
  } else if (/^(?:gunzip|bunzip2|unxz|unzstd)$/.test(program)) {
    for (const arg of args)
      saveCopies([literal(arg.text.replace(/\.\w+$/, ""))], contentOf(arg, cwd, known), invocation, known);
  } else if (/^(?:less|more|bat|n?vim?|nano|view)$/.test(program)) {
    for (const arg of args) known.files.delete(fileKey(arg.marked, cwd));
    known.unpacked.clear();
  }
}
