import type { CodeSource } from "../model/program.ts";
import type { Call } from "../syntax/command.ts";
import type { Options } from "../syntax/options.ts";
import type { Launch } from "../syntax/shell/launch.ts";
import { literal, type Word } from "../syntax/shell/word.ts";
import { behind, hasArgument } from "./operands.ts";

// The ways in which shells, interpreters and database clients are given code.

type CodeLanguage = CodeSource["language"];

const STANDARD_INPUT = ["-", "/dev/stdin", "/dev/fd/0", "/proc/self/fd/0"];

export const inArgument = (language: CodeLanguage, word: Word): CodeSource => ({ language, from: "argument", word });

export function scriptOrStdin(language: CodeLanguage, [word, ...args]: readonly Word[]): CodeSource[] {
  const isStdin = !word || STANDARD_INPUT.includes(word.text);
  return [isStdin ? { language, from: "stdin", args } : { language, from: "file", word, args }];
}

/** The values of the `code` options, as the lines of one program; else a script file; else standard input. */
export function interpreted(
  language: CodeLanguage,
  given: Options | undefined,
  code: readonly string[] = [],
  inert: readonly string[] = [],
): CodeSource[] {
  if (!given) return [];
  const { flags, operands } = given;
  const lines = flags.values(...code).map((word) => word.marked);
  if (lines.length > 0) return [{ language, from: "argument", word: literal(lines.join("\n")), args: operands }];
  return flags.has("version", "help", ...inert) ? [] : scriptOrStdin(language, operands);
}

/** The first operand is the code itself. */
export function inOperand(language: CodeLanguage, given: Options | undefined): CodeSource[] {
  if (!given) return [];
  const [word] = given.operands;
  return [word && word.text !== "-" ? inArgument(language, word) : { language, from: "stdin" }];
}

/** A client runs the values of its `code` options, the files of its `scripts` options, and standard input. */
export function statementsOf(
  language: CodeLanguage,
  given: Options | undefined,
  code: readonly string[] = [],
  scripts: readonly string[] = [],
): CodeSource[] {
  if (!given || given.flags.has("help")) return [];
  return [
    ...given.flags.values(...code).map((word) => inArgument(language, word)),
    ...given.flags.values(...scripts).map((word): CodeSource => ({ language, from: "file", word })),
    { language, from: "stdin" },
  ];
}

/** Any argument may be the statement: the other ones, being single words, read as nothing. */
export const sqlInAnyArgument = ({ invocation }: Call): CodeSource[] => [
  ...invocation.args.filter(({ text }) => /\s/.test(text)).map((word) => inArgument("sql", word)),
  { language: "sql", from: "stdin" },
];

/** Commands that a program is told to use for a part of its work: a pager, a proxy, a shell escape. */
export const asides = (scripts: readonly string[]): Launch[] =>
  scripts.map((script) => ({ script, takesStdin: true, isAside: true }));

/** Those that a pattern's first group finds in the arguments. */
export const asidesIn = ({ invocation }: Call, pattern: RegExp): Launch[] =>
  asides(invocation.args.flatMap(({ marked }) => pattern.exec(marked)?.[1] ?? []));

/** For a program that reads `'rm 1'` as it reads `rm 1`. */
export function withWordsApart({ invocation: { program, args } }: Call): Launch[] {
  const apart = ({ text }: Word) => (text.match(/[^\s;]+/g) ?? []).map(literal);
  const words = args.flatMap((word) => (word.kind === "literal" ? apart(word) : word));
  return words.length > args.length ? [{ words: [literal(program), ...words] }] : [];
}

/** For a tool that takes statements under these subcommands. */
export const sqlBehind =
  (...subcommands: string[]) =>
  (call: Call): CodeSource[] =>
    hasArgument(call, ...subcommands) ? sqlInAnyArgument(call) : [];

/** `tool sql -q STATEMENT` */
export const sqlInQueryOption = (call: Call): CodeSource[] =>
  statementsOf("sql", behind(call, ["sql"], "q|query="), ["query"]);
