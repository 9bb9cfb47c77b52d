import { remembered } from "../base/memory.ts";
import { basename } from "../base/paths.ts";
import { isUsualProgram } from "../programs/complete.ts";
import { type Call, readCall } from "../syntax/command.ts";
import type { Invocation } from "../syntax/shell/invocation.ts";
import { withKnownOptions } from "./known-options.ts";

export const wordsOf = (entry: string): string[] => entry.trim().split(/\s+/);

const isFlag = (word: string) => word.length > 1 && word.startsWith("-");

export const hasUnknownProgram = ({ name }: Invocation): boolean => name !== undefined && name.kind !== "literal";

/** For lists that let commands through: the invocation surely begins with the entry's words. */
export function beginsWith(invocation: Invocation, entry: string): boolean {
  const [name, ...words] = wordsOf(entry);
  const named = invocation.name?.text === name || (invocation.program === name && isUsualProgram(invocation));
  return named && words.every((word, index) => invocation.args[index]?.text === word);
}

/** The invocation as a call of this program and subcommand, whatever options stand between them. */
export function callOf(invocation: Invocation, name: string, subcommand: string | undefined): Call | undefined {
  if (invocation.program !== name) return undefined;
  return readCall(withKnownOptions(wordsOf(`${name} ${subcommand ?? ""}`).join(" ")), invocation);
}

/** `-f` is also found in `-rf`, `-rf` in `-f -r`, and `--force` in `--force=yes`. `--env=prod` is also `--env prod`. `-f|--force` is either. */
export function hasFlag({ flags, globals, invocation: { args } }: Call, spellings: string): boolean {
  const has = (name: string) => flags.has(name) || globals.has(name);
  return spellings.split("|").some((flag) => {
    if (/^-\w{1,3}$/.test(flag)) return [...flag.slice(1)].every(has);
    const isSpaced = flag.includes("=") && args.some(({ text }, at) => `${text}=${args[at + 1]?.text}` === flag);
    return (
      isSpaced ||
      has(flag.replace(/^--?/, "")) ||
      flags.all.some(
        ({ word }) => word.text === flag || (word.text.startsWith(`${flag}=`) && !word.text.endsWith("=false")),
      )
    );
  });
}

/** An entry's leading words, which name the command, and the options and operands behind them. */
const partsOf = remembered((entry) => {
  const [name = "", ...words] = wordsOf(entry);
  const end = words.findIndex((word) => !/^\w[\w:-]*$/.test(word));
  const subcommand = end < 0 ? words : words.slice(0, end);
  return { name: basename(name), subcommand: subcommand.join(" "), rest: words.slice(subcommand.length) };
});

/** For lists that stop commands: the invocation has the entry's words, in whatever order its program accepts. */
export function resembles(invocation: Invocation, entry: string): boolean {
  const { name, subcommand, rest } = partsOf(entry);
  if (invocation.program !== name) return false;
  // `--help` may be another option's value, or meant for what a wrapper starts.
  const args = invocation.args.filter(({ text }) => text !== "--help");
  const call = callOf({ ...invocation, args }, name, subcommand);
  const hasOperand = (word: string) => args.some(({ text, source }) => text === word || source === word);
  return call !== undefined && rest.every((word) => (isFlag(word) ? hasFlag(call, word) : hasOperand(word)));
}
