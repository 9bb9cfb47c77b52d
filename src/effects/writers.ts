import { downloadedFiles } from "../shell/downloads.ts";
import { filesRead } from "../shell/filters.ts";
import { type OptionList, parseOptions } from "../shell/options.ts";
import { append, basename, dropPrefix, type Word } from "../shell/word.ts";
import type { Collector, FileTool } from "./collector.ts";
import { GNU } from "./deleters.ts";

const COPY_OPTIONS = `t|target-directory= T|no-target-directory S|suffix= n|no-clobber i|interactive b|backup=? f|force
  m|mode= o|owner= g|group= d|directory`;

function isFolder(word: Word, does: Collector): boolean {
  const { zone, inHome } = does.target(word);
  const isKnownFolder = /^(?:root|system-folder|home|temp-folder|tree)$/.test(zone);
  return isKnownFolder || word.text.endsWith("/") || /^\.(?:ssh|aws|kube|gnupg|docker)$/.test(inHome ?? "");
}

/** `cp`, `mv`, `install` and `ln`: each source with the path that it lands on. */
function copies(args: readonly Word[], does: Collector) {
  const { flags, operands } = parseOptions(args, COPY_OPTIONS, GNU);
  const folder = flags.value("target-directory");
  const last = folder ?? operands.at(-1);
  const sources = folder ? operands : operands.slice(0, -1);
  const into = last && (folder || sources.length > 1 || isFolder(last, does)) && !flags.has("T");
  const pairs = sources.flatMap((from) =>
    last ? [{ from, to: into ? append(last, `/${basename(from.text)}`) : last }] : [],
  );
  return { flags, pairs, keepsOld: flags.has("no-clobber", "interactive", "backup") };
}

const copy: FileTool = (args, does) => {
  const { flags, pairs, keepsOld } = copies(args, does);
  const { program } = does.invocation;
  if (program === "install" && flags.has("directory")) return;
  const mode = keepsOld || (program === "ln" && !flags.has("force")) ? "append" : "replace";
  for (const { from, to } of pairs) {
    if (program === "mv") does.move(from, to);
    does.write(to, from.text === "/dev/null" && mode === "replace" ? "empty" : mode);
  }
};

const tee: FileTool = (args, does) => {
  const { flags, operands } = parseOptions(args, "a|append", GNU);
  for (const word of operands) does.write(word, flags.has("append") ? "append" : "replace");
};

const dd: FileTool = (args, does) => {
  const has = (pattern: RegExp) => args.some(({ text }) => pattern.test(text));
  const mode = has(/^oflag=.*append/) ? "append" : has(/^if=\/dev\/null$/) && !has(/^seek=/) ? "empty" : "replace";
  const output = args.findLast(({ text }) => text.startsWith("of="));
  if (output) does.write(dropPrefix(output, 3), mode);
};

const truncate: FileTool = (args, does) => {
  const { flags, operands } = parseOptions(args, "s|size= r|reference= c|no-create", GNU);
  const size = flags.value("size")?.text;
  if (size === undefined && !flags.has("reference")) return;
  const mode = /^(?:<?0+[a-z]*$|-)/i.test(size ?? "") ? "empty" : size?.startsWith("+") ? "append" : "edit";
  for (const word of operands) does.write(word, mode);
};

const editsInPlace: FileTool = (args, does) => {
  if (!args.some(({ text }) => /^(?:-[nEprsulaw0]*i|--in-place)/.test(text))) return;
  for (const word of filesRead(does.invocation)) does.write(word, "edit");
};

const writesTo =
  (option: string, others: OptionList = ""): FileTool =>
  (args, does) => {
    for (const word of parseOptions(args, `output|${option}= ${others}`).flags.values("output"))
      does.write(word, "replace");
  };

const download: FileTool = (_, does) => {
  for (const word of downloadedFiles(does.invocation) ?? []) does.write(word, "replace");
};

/** Imaging tools, whose last or second operand is the destination. */
const writesOperand =
  (position: number, options: OptionList = ""): FileTool =>
  (args, does) => {
    const { operands } = parseOptions(args, options);
    const word = operands.length > 1 ? operands.at(position) : undefined;
    if (word) does.write(word, "replace");
  };

export const writers = (): Record<string, FileTool> => ({
  "cp|mv|install|ln": copy,
  "tee|sponge": tee,
  "dd|dcfldd|dc3dd": dd,
  truncate,
  "sed|perl|ruby": editsInPlace,
  "sort|shuf|pv|tree": writesTo("o", "k= t="),
  "curl|wget": download,
  "ddrescue|dd_rescue": writesOperand(1, "r= b= c= i= o= s= m="),
  "uniq|xxd": writesOperand(1, "f= s= w= c= l="),
});
