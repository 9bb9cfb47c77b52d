import { fileKey } from "../../base/paths.ts";
import type { Collector } from "../../model/collector.ts";
import type { FileChoice } from "../../model/effect.ts";
import { program } from "../../model/program.ts";
import type { Call } from "../../syntax/command.ts";
import { type Options, parseOptions } from "../../syntax/options.ts";
import { append, dropPrefix, literal, type Stream, textsOf, type Word } from "../../syntax/shell/word.ts";
import { asidesIn } from "../code-sources.ts";
import { queries } from "../everyday.ts";
import { operandsOf } from "../operands.ts";
import { outputNameSlip } from "./output-name.ts";

const TAR_OPTIONS = `c|create x|extract|get f|file= C|directory= exclude= T|files-from= X|exclude-from= k|keep-old-files|skip-old-files
  O|to-stdout I|use-compress-program= to-command= checkpoint-action= strip-components= transform|xform= b|blocking-factor= 
  -ahjJmpPStuvwzZ g|listed-incremental= H|format= N|newer= owner= group= mode= remove-files`;

/** tar's first argument is a bundle of options even without its dash. Their values follow it, in order. */
function tarOptions(call: Call): Options {
  const [first, ...rest] = call.invocation.args;
  if (!first || first.text.startsWith("-")) return call;
  const spelledOut = [...first.text.slice(0, 20)].flatMap((letter) => [
    literal(`-${letter}`),
    ...("fCTXIb".includes(letter) ? rest.splice(0, 1) : []),
  ]);
  return parseOptions([...spelledOut, ...rest], TAR_OPTIONS);
}

const unlessStandardStream = (file: Word | undefined) => (file?.text === "-" ? undefined : file);

const archiveOf = (members: readonly Word[]): Stream => ({ origin: "file", files: members });

function pack(members: readonly Word[], archive: Word | undefined, removesMembers: boolean, does: Collector): void {
  if (archive) does.fill(archive, archiveOf(members));
  if (removesMembers) for (const member of members) does.move(member, archive ?? literal("-"));
}

/** What comes out of a downloaded archive is a download too. */
function noteDownload(archive: Word | undefined, folder: Word | undefined, does: Collector): void {
  const { stdin, cwd } = does.invocation;
  if ((archive ? does.contentOf(archive) : stdin)?.origin !== "download") return;
  does.around.unpacked.set(fileKey(folder?.marked ?? ".", cwd), folder !== undefined && folder.text !== ".");
}

const tarChoice = ({ flags, operands }: Pick<Options, "flags" | "operands">): FileChoice => ({
  only: textsOf(operands),
  except: textsOf(flags.values("exclude")),
  stripped: Number(flags.value("strip-components")?.text ?? 0),
  keepsOld: flags.has("keep-old-files", "backup"),
  isVague: flags.has("files-from", "exclude-from", "transform", "one-top-level", "absolute-names"),
});

const ENDINGS: Readonly<Record<string, string>> = { gzip: ".gz", pigz: ".gz", bzip2: ".bz2", xz: ".xz", zstd: ".zst" };
const COMPRESSOR_OPTIONS =
  "k|keep c|stdout|to-stdout t|test l|list f|force d|decompress|uncompress S|suffix= T|threads= o= -nNrv rm";

/** The result takes the place of the original. Only with `-f` does it replace a file of its own name. */
function compress({ flags, operands, invocation: { program } }: Call, does: Collector): void {
  if (flags.has("stdout", "test", "list")) return;
  const ending = flags.has("decompress") ? undefined : ENDINGS[program];
  const keepsOriginal = program.endsWith("zstd") ? !flags.has("rm") : flags.has("keep");
  for (const file of operands.filter((word) => !does.isFolder(word))) {
    const unpacked = () => does.around.holes.word(file.marked.replace(/\.t[gbx]z$/, ".tar.gz").replace(/\.\w+$/, ""));
    const result = flags.value("o") ?? (ending ? append(file, flags.value("suffix")?.text ?? ending) : unpacked());
    // A pattern for the results would also match files that no original stands behind.
    if (flags.has("force") && file.kind === "literal") does.write(result, "replace");
    if (!ending) does.fill(result, does.contentOf(file));
    else if (!keepsOriginal) does.move(file, result);
  }
}

function createdByTar(call: Call): Word | undefined {
  const { flags } = tarOptions(call);
  return flags.has("create") ? unlessStandardStream(flags.value("file")) : undefined;
}

export default [
  program({
    names: ["tar", "gtar", "bsdtar"],
    options: TAR_OPTIONS,
    launches: (call) => asidesIn(call, /^--(?:checkpoint-action=exec|to-command|use-compress-program)=(.+)/s),
    effects(call, does) {
      const { flags, operands } = tarOptions(call);
      const [archive, folder] = [unlessStandardStream(flags.value("file")), flags.value("directory")];
      if (flags.has("create")) {
        const isWhole = !folder && !flags.has("exclude", "exclude-from", "exclude-vcs", "exclude-vcs-ignores");
        if (archive) does.write(archive, "replace", { transfer: { how: "pack", sources: isWhole ? operands : [] } });
        pack(operands, archive, flags.has("remove-files"), does);
      } else if (flags.has("extract") && !flags.has("to-stdout")) {
        noteDownload(archive, folder, does);
        does.unpack("tar", archive, folder, tarChoice({ flags, operands }));
      }
    },
    prints(call, { filtered }) {
      const { flags, operands } = tarOptions(call);
      if (!flags.has("create")) return filtered;
      return createdByTar(call) ? undefined : archiveOf(operands);
    },
    rules: () => [outputNameSlip(createdByTar)],
    subcommands: [queries("* tf|tzf|tvf|-tf|-tzf|-tvf")],
  }),
  program({
    names: ["zip"],
    options: "m|move r|recurse-paths P|password= x|exclude= i|include= b= n= t= -dDefFgjkloqTuvXy@",
    effects({ flags, operands: [file, ...members] }, does) {
      const archive = unlessStandardStream(file);
      const isWhole = flags.has("recurse-paths") && !flags.has("exclude", "include");
      // It adds to an archive that is there.
      if (archive) does.write(archive, "edit", { transfer: { how: "pack", sources: isWhole ? members : [] } });
      pack(members, archive, flags.has("move"), does);
    },
    prints: ({ operands: [file, ...members] }) => (unlessStandardStream(file) ? undefined : archiveOf(members)),
  }),
  program({
    names: ["unzip"],
    options: "d= P= -acjlnoptuvz",
    effects({ flags, operands: [archive, ...members], invocation }, does) {
      if (flags.has("l", "t", "p", "v", "c", "z", "Z")) return;
      noteDownload(archive, flags.value("d"), does);
      const choice = { only: textsOf(members), isVague: flags.has("j", "x") };
      // Unless it is told to overwrite, or an answer is piped in, it asks.
      const keepsOld = flags.has("n") || !(flags.has("o") || invocation.stdin);
      does.unpack("zip", archive, flags.value("d"), { ...choice, keepsOld });
    },
    subcommands: [queries("* -l")],
  }),
  program({
    names: ["7z", "7za", "7zr", "7zz"],
    effects({ invocation: { args } }, does) {
      const [action, archive, ...members] = args.filter(({ text }) => !text.startsWith("-"));
      const has = (...switches: string[]) => args.some(({ text }) => switches.includes(text));
      const folder = args.find(({ text }) => /^-o./.test(text));
      if (action?.text === "x" || action?.text === "e") {
        const keepsOld = !has("-y", "-aoa") || has("-aos", "-aou", "-aot");
        if (!has("-so")) does.unpack("other", archive, folder && dropPrefix(folder, 2), { keepsOld });
      } else if (action?.text === "a" && archive) {
        does.write(archive, "edit");
        pack(members, archive, has("-sdel"), does);
      }
    },
  }),
  program({
    names: ["cpio"],
    options: "i|extract t|list u|unconditional D|directory= F|file= I= H|format= to-stdout",
    effects({ flags }, does) {
      if (flags.has("extract") && !flags.has("list", "to-stdout"))
        does.unpack("other", flags.value("file"), flags.value("directory"));
    },
  }),
  program({
    names: ["gzip", "pigz", "bzip2", "xz", "zstd", "gunzip", "unpigz", "bunzip2", "unxz", "unzstd"],
    options: COMPRESSOR_OPTIONS,
    effects: compress,
    reads: operandsOf,
  }),
];
