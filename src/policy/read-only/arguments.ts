import { nodeFs } from "@secondlook/protocol/node-fs";
import { GIT, gitReaderOf } from "../../programs/git/read-only.ts";
import type { Reader } from "../../programs/old/reader.ts";
import { type Flags, parseOptions } from "../../syntax/options.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { soleHole, type Word } from "../../syntax/shell/word.ts";
import { readerOf } from "./programs.ts";

function hasNameLikeOption(folder: string | undefined): boolean {
  try {
    return (
      folder === undefined ||
      nodeFs()
        .readdirSync(folder)
        .some((name) => name.startsWith("-"))
    );
  } catch {
    return false;
  }
}

/** An unknown value could be any option, and so could a file that `*` matches. What `find` lists starts with its root. */
function mayHideOption(word: Word, { cwd, parent }: Invocation): boolean {
  if (word.kind === "glob") return word.text.startsWith("-") || (/^[*?[@+!]/.test(word.text) && hasNameLikeOption(cwd));
  return word.kind === "unknown" && !soleHole(word)?.isPipe && !(parent?.program === "find" && word.text === "{}");
}

/** Any beginning of a long option counts, as it may be an abbreviation that the program accepts. */
function actingFlag({ all }: Flags, acts = ""): string | undefined {
  const names = acts.split(/[\s|=?]+/);
  const flag = all.find(({ spelling, isListed, word }) =>
    word.text.startsWith("--") && !isListed
      ? names.some((name) => name.startsWith(spelling))
      : names.includes(spelling),
  );
  return flag && (flag.word.text.startsWith("--") ? `--${flag.spelling}` : `-${flag.spelling}`);
}

const optionsOf = ({ acts = "", takes = "" }: Reader) => `${acts} ${takes}`;

function whatActs(reader: Reader, args: readonly Word[]): string | undefined {
  const list = optionsOf(reader);
  const { flags } = parseOptions(args, list);
  // An option that is not listed may take the next word, and so shift the meaning of all the rest.
  const readings = flags.all.every(({ isListed }) => isListed)
    ? [flags]
    : args.map((word) => parseOptions([word], list).flags);
  return (
    readings.map((reading) => actingFlag(reading, reader.acts)).find(Boolean) ??
    reader.checkWords?.(args.map(({ text }) => text)) ??
    reader.check?.(parseOptions(args, list, { abbreviations: true }))
  );
}

function whatActsInGit(args: readonly Word[]): string | undefined {
  const { flags, operands } = parseOptions(args, optionsOf(GIT), { stopAtOperand: true });
  const [subcommand, ...rest] = operands;
  const global = actingFlag(flags, GIT.acts);
  const unlisted = flags.all.find(({ isListed }) => !isListed)?.word.text;
  if (global || unlisted || !subcommand) return global ?? unlisted;
  const reader = gitReaderOf(subcommand.text);
  const action = reader ? whatActs(reader, rest) : "";
  return action === undefined ? undefined : `${subcommand.text} ${action}`.trim();
}

export const isKnownReader = (program: string): boolean => program === "git" || readerOf(program) !== undefined;

/** What in its arguments may make a known reader write or run something, in words. */
export function findAction(invocation: Invocation): string | undefined {
  const { program, args } = invocation;
  const reader = program === "git" ? GIT : readerOf(program);
  if (!reader || Object.keys(reader).length === 0) return undefined;
  const own = reader.leading ? ownWords(reader, args) : args;
  const action = program === "git" ? whatActsInGit(args) : whatActs(reader, own);
  return action ?? own.find((word) => mayHideOption(word, invocation))?.text;
}

function ownWords(reader: Reader, args: readonly Word[]): readonly Word[] {
  const { operands } = parseOptions(args, optionsOf(reader), { stopAtOperand: true });
  return args.slice(0, args.length - operands.length + 1);
}
