import type { Call } from "../syntax/command.ts";
import type { Invocation } from "../syntax/shell/invocation.ts";
import type { Word } from "../syntax/shell/word.ts";

export const sourceOf = (words: readonly Word[]): string => words.map((word) => word.source).join(" ");

/** The command's own source, with some words swapped. An empty replacement drops the word. */
export function rewritten({ name, args }: Invocation, replace: (word: Word) => string | undefined): string {
  return (name ? [name, ...args] : args)
    .map((word) => replace(word) ?? word.source)
    .filter(Boolean)
    .join(" ");
}

/** Adds an option right behind the subcommand, or else the program's name. */
export function withFlag({ invocation, subcommand }: Pick<Call, "invocation"> & Partial<Call>, flag: string): string {
  const anchor = subcommand?.at(-1) ?? invocation.name;
  return rewritten(invocation, (word) => (word === anchor ? `${word.source} ${flag}` : undefined));
}

/** Puts other text, or nothing, in place of an option, also where it is bundled with others as in `-uf`. */
export function replaceFlag({ invocation, flags }: Call, name: string, replacement: string): string {
  return rewritten(invocation, (word) => {
    const flag = flags.all.find((each) => each.word === word && each.names.includes(name));
    if (!flag) return undefined;
    const others = word.text.startsWith("--") ? "-" : word.source.replace(flag.spelling, "");
    return `${others === "-" ? "" : others} ${replacement}`.trim();
  });
}

/** Keeps the program and its global options, and puts other text in place of the subcommand and all behind it. */
export function replaceSubcommand({ invocation, subcommand }: Call, replacement: string): string {
  const { name, args } = invocation;
  const before = args.slice(0, subcommand[0] ? args.indexOf(subcommand[0]) : 0);
  return [name?.source, sourceOf(before), replacement.trim()].filter(Boolean).join(" ");
}

/** The line with one of its commands replaced, if that command stands there in one piece. */
export function inLine(line: string, { span, name, args }: Invocation, replacement: string): string | undefined {
  if (!span) return undefined;
  const words = name ? [name, ...args] : args;
  const isOnePiece = words.every(
    (word, at) => line.slice(words[at - 1]?.span?.end ?? span.start, word.span?.start).trim() === "",
  );
  return isOnePiece ? line.slice(0, span.start) + replacement + line.slice(span.end) : undefined;
}
