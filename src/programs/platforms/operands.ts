import type { Call } from "../../syntax/command.ts";
import type { Word } from "../../syntax/shell/word.ts";

export interface Operand {
  readonly word: Word;
  /** No table can list every option of every tool, so the word behind an unknown one may be its value instead. */
  readonly mayBeValue: boolean;
}

const SWITCH =
  /^--?(?:[yqv]|yes|force|quiet|verbose|debug|json|insecure|recursive|all|auto-approve|(?:no|non|skip)-.*)$/;
// Each may be read in two ways, so that matching would slow down with more.
const MOST_DOUBTFUL = 12;
const MOST_OPERANDS = 32;

function read({ invocation: { args }, flags, operands }: Call): Operand[] {
  const unknown = flags.all.filter(({ isListed, value, word }) => !isListed && !value && !SWITCH.test(word.text));
  const options = new Set<Word | undefined>(unknown.map(({ word }) => word));
  const doubtful = new Set(args.filter((_, at) => options.has(args[at - 1])));
  let count = 0;
  return operands
    .filter((word) => !doubtful.has(word) || ++count <= MOST_DOUBTFUL)
    .slice(0, MOST_OPERANDS)
    .map((word) => ({ word, mayBeValue: doubtful.has(word) }));
}

const known = new WeakMap<Call, readonly Operand[]>();

/** The words that a subcommand, and the names behind it, may consist of. */
export function leadingOperands(call: Call): readonly Operand[] {
  const operands = known.get(call) ?? read(call);
  known.set(call, operands);
  return operands;
}
