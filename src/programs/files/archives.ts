import { fileKey } from "../../base/paths.ts";
import type { Collector } from "../../model/collector.ts";
import { program } from "../../model/program.ts";
import type { Call } from "../../syntax/command.ts";
import type { Options } from "../../syntax/options.ts";
import { parseOptions } from "../../syntax/options.ts";
import type { Stream, Word } from "../../syntax/shell/word.ts";
import { append, literal } from "../../syntax/shell/word.ts";
import { asidesIn } from "../code-sources.ts";
import { operandsOf } from "../operands.ts";
import { outputNameSlip } from "./output-name.ts";

const TAR_OPTIONS = `c|create x|extract|get f|file= C|directory= exclude= T|files-from= X|exclude-from= k|keep-old-files|skip-old-files
  O|to-stdout I|use-compress-program= to-command= checkpoint-action= strip-components= transform|xform= b|blocking-factor=`;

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

function createdByTar(call: Call): Word | undefined {
  const { flags } = tarOptions(call);
  return flags.has("create") ? unlessStandardStream(flags.value("file")) : undefined;
}

export const archivers = [
  program({
    names: ["tar", "gtar", "bsdtar"],
    options: TAR_OPTIONS,
    launches: (call) => asidesIn(call, /^--(?:checkpoint-action=exec|to-command|use-compress-program)=(.+)/s),
    effects(call, does) {
      const { flags, operands } = tarOptions(call);
      const [archive, folder] = [unlessStandardStream(flags.value("file")), flags.value("directory")];
      if (flags.has("create")) {
        if (archive) does.write(archive, "replace");
        pack(operands, archive, flags.has("remove-files"), does);
      } else if (flags.has("extract") && !flags.has("to-stdout")) {
        noteDownload(archive, folder, does);
        if (!flags.has("keep-old-files")) does.unpack("tar", archive, folder);
      }
    },
    prints(call, { filtered }) {
      const { flags, operands } = tarOptions(call);
      if (!flags.has("create")) return filtered;
      return createdByTar(call) ? undefined : archiveOf(operands);
    },
    rules: () => [outputNameSlip(createdByTar)],
  }),
  program({
    names: ["zip"],
    options: "m|move P|password= x|exclude=",
    effects({ flags, operands: [file, ...members] }, does) {
      const archive = unlessStandardStream(file);
      if (archive) does.write(archive, "replace");
      pack(members, archive, flags.has("move"), does);
    },
    prints: ({ operands: [file, ...members] }) => (unlessStandardStream(file) ? undefined : archiveOf(members)),
  }),
  program({
    names: ["unzip"],
    options: "d= P=",
    effects({ flags, operands: [archive] }, does) {
      if (flags.has("l", "t", "p", "v", "c", "z", "Z")) return;
      noteDownload(archive, flags.value("d"), does);
      if (!flags.has("n")) does.unpack("zip", archive, flags.value("d"));
    },
  }),
  // These put the compressed file in the place of the original.
  program({
    names: ["gzip", "bzip2", "xz"],
    options: "k|keep c|stdout|to-stdout t|test l|list S|suffix= T|threads=",
    effects({ flags, operands }, does) {
      if (flags.has("keep", "stdout", "test", "list")) return;
      for (const file of operands) if (!does.isFolder(file)) does.move(file, append(file, ".compressed"));
    },
    reads: operandsOf,
  }),
  program({ names: ["zstd"], options: "o=", reads: operandsOf }),
  program({
    names: ["gunzip", "bunzip2", "unxz", "unzstd"],
    effects({ operands }, does) {
      for (const file of operands) does.fill(literal(file.text.replace(/\.\w+$/, "")), does.contentOf(file));
    },
    reads: operandsOf,
  }),
];
