import type { Collector, FileTool } from "../../model/collector.ts";
import { type OptionList, parseOptions } from "../../syntax/options.ts";
import { append, basename, dropPrefix, type Word } from "../../syntax/shell/word.ts";
import { GNU } from "./deleters.ts";
import { downloadedFiles } from "./downloads.ts";
import { filesRead } from "./filters.ts";
import { sed } from "./sed.ts";

const COPY_OPTIONS = `t|target-directory= T|no-target-directory S|suffix= n|no-clobber i|interactive b|backup=? f|force
  m|mode= o|owner= g|group= d|directory`;

export function isFolder(word: Word, does: Collector): boolean {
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
  if (!args.some(({ text }) => /^(?:-[nEprsulaw0]*i|--in-?place)/.test(text))) return;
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

/** The history of a template that was cloned a moment ago is no loss. */
const git: FileTool = (args, does) => {
  if (args[0]?.text !== "clone") return;
  const [, url, folder] = parseOptions(args, "depth= b|branch= o|origin= c|config= filter=").operands;
  const name = folder?.marked ?? basename(url?.marked ?? "").replace(/\.git$/, "");
  const { path, zone } = does.target(does.around.holes.word(name));
  if (path && zone === "in-tree") does.around.cloned.add(`${path}/.git`);
};

export const writers = (): Record<string, FileTool> => ({
  "cp|mv|install|ln": copy,
  "tee|sponge": tee,
  "dd|dcfldd|dc3dd": dd,
  truncate,
  git,
  sed,
  "perl|ruby|awk|gawk|yq": editsInPlace,
  "sort|shuf|pv|tree|iconv|base64|gpg|age": writesTo("o", "k= t= f= r="),
  openssl: (args, does) => {
    for (const word of parseOptions(args, "out|keyout=", { singleDash: true }).flags.values("out"))
      does.write(word, "replace");
  },
  // It asks before replacing a key, unless the answer is piped in.
  "ssh-keygen": (args, does) => {
    const { flags } = parseOptions(args, "f= t= N= C= b= P=");
    const file = flags.value("f");
    const { stdin } = does.invocation;
    if (file && stdin && stdin.text !== "" && !flags.has("y", "l", "e", "i", "R", "F", "Y"))
      does.write(file, "replace");
  },
  "ed|ex|patch": (args, does) => {
    const { flags, operands } = parseOptions(args, "c= p= i= d=");
    if (operands[0] && !flags.has("dry-run")) does.write(operands[0], "edit");
  },
  "qemu-img": (args, does) => {
    if (args[0]?.text === "convert") writesOperand(-1, "f= O= o= t=")(args, does);
    if (args[0]?.text === "dd") dd(args, does);
  },
  fio: (args, does) => {
    const { flags } = parseOptions(args, "filename= rw|readwrite=");
    if (/write|rw|trim/.test(flags.value("rw")?.text ?? ""))
      for (const word of flags.values("filename")) does.write(word, "edit");
  },
  "curl|wget": download,
  "ddrescue|dd_rescue": writesOperand(1, "r= b= c= i= o= s= m="),
  "uniq|xxd": writesOperand(1, "f= s= w= c= l="),
});
