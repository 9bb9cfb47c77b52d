import { oncePer } from "../../base/memory.ts";
import { lists } from "../../base/names.ts";
import type { Call } from "../../syntax/command.ts";
import { isUsualSwitch } from "../../syntax/options.ts";
import type { Word } from "../../syntax/shell/word.ts";

export interface Operand {
  readonly word: Word;
  /** It stands behind an unknown option. As it may be a secret value, no message shows it. */
  readonly mayBeValue: boolean;
}

/** These take a value in nearly every tool. */
const TAKE_VALUES = "--profile --region --project --namespace --context --config --output --format --name --token";
const MOST_OPERANDS = 32;

function read({ invocation: { args }, flags, operands }: Call): readonly Operand[] {
  const unknown = new Set(flags.all.flatMap(({ isListed, value, word }) => (isListed || value ? [] : word)));
  const optionBefore = new Map(args.flatMap((word, at) => (unknown.has(word) ? [[args[at + 1], word.text]] : [])));
  const named = operands.flatMap((word) => {
    const option = optionBefore.get(word);
    if (option && lists(TAKE_VALUES, option)) return [];
    return { word, mayBeValue: option !== undefined && !isUsualSwitch(option) };
  });
  // `cargo +nightly` and `drush @shop` choose a toolchain or a site.
  const start = /^[+@]./.test(named[0]?.word.text ?? "") ? 1 : 0;
  return named.slice(start, MOST_OPERANDS);
}

/** The words that a subcommand, and the names behind it, may consist of. */
export const leadingOperands = oncePer(read);
