import type { Exceptions } from "../model/program.ts";
import type { Call, Command } from "../syntax/command.ts";
import { type Flags, parseOptions } from "../syntax/options.ts";
import { soleHole, type Word } from "../syntax/shell/word.ts";

/** Any beginning of a long option counts, as it may be an abbreviation that the program accepts. */
function actingOption({ all }: Flags, acting: readonly string[]): string | undefined {
  const flag = all.find(({ names, spelling, isListed, word }) =>
    word.text.startsWith("--") && !isListed
      ? acting.some((name) => name.startsWith(spelling))
      : acting.some((name) => names.includes(name)),
  );
  return flag && (flag.word.text.startsWith("--") ? `--${flag.spelling}` : `-${flag.spelling}`);
}

/** The arguments that are a program's own, and not those of a command that it starts. */
export const ownArguments = ({ invocation: { args }, operands }: Call, { style }: Command): readonly Word[] =>
  style.stopAtOperand ? args.slice(0, args.length - operands.length + 1) : args;

/** The argument that makes a call do more than read, if one may. */
export function actingArgument(
  { unlessOption = [], unless }: Exceptions,
  call: Call,
  command: Command,
): string | undefined {
  // An option that is not listed may take the next word, and so shift the meaning of all the rest.
  const readings = call.flags.all.every(({ isListed }) => isListed)
    ? [call.flags]
    : ownArguments(call, command).map((word) => parseOptions([word], command.options, command.style).flags);
  return readings.map((reading) => actingOption(reading, unlessOption)).find(Boolean) ?? unless?.(call);
}

/** Many tools write to an operand that follows their inputs. */
export const operandBeyond =
  (count: number): Exceptions["unless"] =>
  ({ operands }) =>
    operands.find((word, index) => index >= count || (word.kind !== "literal" && !soleHole(word)?.isPipe))?.text;

export const argumentLike =
  (pattern: RegExp): Exceptions["unless"] =>
  ({ invocation }) =>
    invocation.args.find(({ text }) => pattern.test(text))?.text;

/** For a program that is given scripts, each of which must be known to only print. */
export const scriptUnless = (scripts: readonly Word[], onlyPrints: (script: string) => boolean): string | undefined =>
  scripts.every(({ kind, text }) => kind === "literal" && onlyPrints(text)) ? undefined : "SCRIPT";
