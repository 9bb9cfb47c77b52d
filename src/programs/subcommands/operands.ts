import { oncePer } from "../../base/memory.ts";
import { lists } from "../../base/names.ts";
import type { Call } from "../../syntax/command.ts";
import type { Word } from "../../syntax/shell/word.ts";

export interface Operand {
  readonly word: Word;
  /** No description lists every option of every tool, so the word behind an unknown one may be its value instead. */
  readonly mayBeValue: boolean;
}

// Options that mean the same to nearly every tool.
const SWITCHES = "-y -q --yes --force --quiet --verbose --debug --json --insecure --recursive --all --auto-approve";
const TAKE_VALUES = "--profile --region --project --namespace --context --config --output --format --name --token";

// A word that may be a value is matched both ways, so each one more slows matching down.
const MOST_DOUBTFUL = 12;
const MOST_OPERANDS = 32;

const isSwitch = (option: string) => lists(SWITCHES, option) || /^--?(?:no|non|skip|insecure|disable)-/.test(option);

function read({ invocation: { args }, flags, operands }: Call): readonly Operand[] {
  const unknown = new Set<Word | undefined>(
    flags.all.flatMap(({ isListed, value, word }) => (isListed || value ? [] : word)),
  );
  const optionBefore = new Map(
    args.flatMap((word, at) => (unknown.has(args[at - 1]) ? [[word, args[at - 1]?.text]] : [])),
  );
  let doubtful = 0;
  return operands
    .flatMap((word, at) => {
      const option = optionBefore.get(word);
      if (option && lists(TAKE_VALUES, option)) return [];
      // `cargo +nightly` and `drush @shop` choose a toolchain or a site.
      const mayBeValue = (option !== undefined && !isSwitch(option)) || (at === doubtful && /^[+@]./.test(word.text));
      return mayBeValue && ++doubtful > MOST_DOUBTFUL ? [] : { word, mayBeValue };
    })
    .slice(0, MOST_OPERANDS);
}

/** The words that a subcommand, and the names behind it, may consist of. */
export const leadingOperands = oncePer(read);
