import { oncePer } from "../base/memory.ts";
import { type Call, parseCall } from "./command.ts";
import { isOption, isUsualSwitch } from "./options.ts";
import type { Invocation } from "./shell/invocation.ts";
import type { Word } from "./shell/word.ts";

// No description lists every option, and the word behind an unknown one may be its value or an operand. The parser
// takes it for an operand. These are the other ways to read the command, and the strictest verdict of all stands.

/** Up to this many options in doubt, every combination is tried. */
const MOST_COMBINED = 4;
/** Of more, this many at each end are tried one by one, which keeps the cost linear. */
const MOST_AT_EACH_END = 8;

/** The options that the call does not know, and that stand before a word which could be their value. */
function optionsInDoubt({ invocation: { args }, flags, globals }: Call): Word[] {
  const mayTakeNext = (word: Word, next: Word | undefined) =>
    isOption(word) && !word.text.includes("=") && next?.marked.startsWith("-") === false && !isUsualSwitch(word.text);
  const candidates = args.filter((word, at) => mayTakeNext(word, args[at + 1]));
  if (candidates.length === 0) return [];
  // Only the last letter of a bundle can take the next word.
  const lastFlagIn = new Map([...globals.all, ...flags.all].map((flag) => [flag.word, flag]));
  return candidates.filter((word) => !lastFlagIn.get(word)?.isListed);
}

/** Which of the options take a value, for each reading. */
function combinations(options: readonly Word[]): (readonly Word[])[] {
  if (options.length <= MOST_COMBINED) {
    const chosenBy = (bits: number) => options.filter((_, at) => bits & (1 << at));
    return Array.from({ length: 2 ** options.length - 1 }, (_, at) => chosenBy(at + 1));
  }
  const atEnds = [...new Set([...options.slice(0, MOST_AT_EACH_END), ...options.slice(-MOST_AT_EACH_END)])];
  const allBut = (one: Word) => options.filter((option) => option !== one);
  return [...atEnds.map((one) => [one]), ...atEnds.map(allBut), options];
}

/** The same command, with some of its unknown options taking a value. None if nothing is in doubt. */
export const otherReadings = oncePer((call: Call): readonly Invocation[] =>
  combinations(optionsInDoubt(call)).map((options) => {
    const valued = new Set(options);
    const args = call.invocation.args.map((word) => (valued.has(word) ? { ...word, takesValue: true } : word));
    return { ...call.invocation, args };
  }),
);

/** The call itself, and then its other readings. */
export const readingsOf = (call: Call): Call[] => [
  call,
  ...otherReadings(call).flatMap((reading) => parseCall(call.command, reading) ?? []),
];
