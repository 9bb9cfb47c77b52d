import { type Call, command, readCall } from "../syntax/command.ts";
import { LEADING, type OptionList, type OptionStyle, type Options, parseOptions } from "../syntax/options.ts";
import type { Word } from "../syntax/shell/word.ts";

export const hasOperand = ({ operands }: Call, pattern: RegExp): boolean =>
  operands.some(({ text }) => pattern.test(text));

export const firstOperand = ({ operands }: Call): string => operands[0]?.text ?? "";

export const operandsOf = ({ operands }: Call): readonly Word[] => operands;

export const valuesOf =
  (...options: string[]) =>
  ({ flags }: Call): Word[] =>
    options.flatMap((option) => flags.values(option));

export const hasArgument = ({ invocation }: Call, ...texts: string[]): boolean =>
  invocation.args.some(({ text }) => texts.includes(text));

export const hasArgumentLike = ({ invocation }: Call, pattern: RegExp): boolean =>
  invocation.args.some(({ text }) => pattern.test(text));

/** The arguments behind the first of these words, wherever it stands, read with options of their own. */
export function behind(
  { invocation: { args } }: Call,
  words: readonly string[],
  options: OptionList = "",
  style?: OptionStyle,
): Options | undefined {
  const at = args.findIndex(({ text }) => words.includes(text));
  return at < 0 ? undefined : parseOptions(args.slice(at + 1), options, style);
}

/** What follows a subcommand and its options, or nothing under another subcommand. */
export const operandsBehind = (subcommand: string, options: OptionList, { invocation }: Call): readonly Word[] =>
  readCall(command(invocation.program, options, LEADING).sub(subcommand), invocation)?.operands ?? [];

/** Whether a call has no options but these, each by any one of its names: `"r R force"`. */
export const hasOnly =
  (options: string) =>
  ({ flags }: Call): boolean =>
    flags.all.every(({ names }) => names.some((name) => options.split(" ").includes(name)));
