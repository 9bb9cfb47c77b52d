import { remembered } from "../base/memory.ts";
import { lists } from "../base/names.ts";
import { dropPrefix, type Word } from "./shell/word.ts";

/**
 * A program's options, separated by spaces. `f|force` gives one option two names, `o|output=` takes a value, and
 * `i|in-place=?` takes one only when it is attached. `-abc` lists three letters that take none. An option that is not
 * listed is read both ways: see readings.ts.
 */
export type OptionList = string;

export interface OptionStyle {
  /** A unique prefix stands for a long option, as in git and GNU tools. */
  readonly abbreviations?: boolean;
  /** `-name` is one option and not four, as in Go programs. */
  readonly singleDash?: boolean;
  /** Options end at the first operand, as for a wrapper. */
  readonly stopAtOperand?: boolean;
}

export const GNU: OptionStyle = { abbreviations: true };

/** The style of a wrapper, whose own options stand before the command that it starts. */
export const LEADING: OptionStyle = { stopAtOperand: true };
export const LEADING_GNU: OptionStyle = { stopAtOperand: true, abbreviations: true };

interface Option {
  readonly names: readonly string[];
  readonly takesValue: boolean;
  /** If none is attached, the next argument is its value. */
  readonly needsValue: boolean;
}

export interface Flag {
  readonly names: readonly string[];
  readonly value: Word | undefined;
  /** The argument that holds it, and the name as spelled there. */
  readonly word: Word;
  readonly spelling: string;
  readonly isListed: boolean;
  readonly needsValue: boolean;
}

/** `--force=false`. Programs written in Go also take `f` and `0`. */
const isTurnedOff = ({ value, needsValue }: Flag) =>
  (needsValue ? /^false$/ : /^(?:false|f|0)$/i).test(value?.text ?? "");

export class Flags {
  readonly all: Flag[] = [];

  /** Whether any of these options is on, by any of its names. A later `--no-x` or `--x=false` turns it off. */
  has(...names: string[]): boolean {
    return names.some((name) => {
      const last = this.all.findLast((flag) => flag.names.includes(name) || flag.spelling === `no-${name}`);
      return last?.names.includes(name) && !isTurnedOff(last);
    });
  }

  value(name: string): Word | undefined {
    return this.values(name).at(-1);
  }

  values(...names: string[]): Word[] {
    return this.all.flatMap(({ value, names: own }) =>
      value && names.some((name) => own.includes(name)) ? value : [],
    );
  }

  /** Of options that override each other, the one that wins. */
  lastOf(...names: string[]): string | undefined {
    return this.all.flatMap((flag) => names.filter((name) => flag.names.includes(name))).at(-1);
  }
}

export interface Options {
  readonly flags: Flags;
  readonly operands: readonly Word[];
  /** The operands behind `--`; undefined without one. */
  readonly afterDashes: readonly Word[] | undefined;
}

const tableOf = remembered((list) => {
  const table = new Map<string, Option>();
  for (const entry of list.split(/\s+/).flatMap((each) => (each.startsWith("-") ? [...each.slice(1)] : each))) {
    const [spelled = "", suffix] = entry.split("=");
    const option: Option = { names: spelled.split("|"), needsValue: suffix === "", takesValue: suffix !== undefined };
    if (spelled) for (const name of option.names) table.set(name, option);
  }
  return table;
});

function findLong(name: string, table: Map<string, Option>, style: OptionStyle): Option | undefined {
  const exact = table.get(name);
  if (exact || !style.abbreviations) return exact;
  const candidates = new Set([...table].flatMap(([full, option]) => (full.startsWith(name) ? [option] : [])));
  return candidates.size === 1 ? [...candidates][0] : undefined;
}

/** Reads the option or options in one argument. Tells whether the next argument was taken as a value. */
function readOption(word: Word, next: Word | undefined, list: OptionList, style: OptionStyle, flags: Flags): boolean {
  const table = tableOf(list);
  const text = word.marked;
  const add = (spelling: string, option: Option | undefined, attached: Word | undefined, isLast = true) => {
    const needsValue = option?.needsValue ?? (isLast && word.takesValue === true);
    const takesNext = needsValue && !attached;
    const names = option?.names ?? [spelling];
    flags.all.push({
      names,
      value: takesNext ? next : attached,
      word,
      spelling,
      isListed: option !== undefined,
      needsValue,
    });
    return takesNext;
  };

  if (text.startsWith("--") || style.singleDash) {
    const equals = text.indexOf("=");
    const name = text.slice(text.startsWith("--") ? 2 : 1, equals < 0 ? undefined : equals);
    return add(name, findLong(name, table, style), equals < 0 ? undefined : dropPrefix(word, equals + 1));
  }
  const seen = new Set<string>();
  for (let at = 1; at < text.length; at++) {
    const letter = text.charAt(at);
    const option = table.get(letter);
    if (at + 1 === text.length) return add(letter, option, undefined);
    if (option?.takesValue) return add(letter, option, dropPrefix(word, at + 1));
    // The order of repeats matters in `-fif`, but in a very long bundle they would only cost memory.
    if (at < 16 || !seen.has(letter)) add(letter, option, undefined, false);
    seen.add(letter);
  }
  return false;
}

export const isOption = ({ marked }: Word): boolean => marked.startsWith("-") && marked !== "-" && marked !== "--";

const USUAL_SWITCHES = `-y -q --yes --force --quiet --silent --verbose --debug --json --insecure --recursive --all
  --auto-approve --dry-run --help --version --interactive --if-exists --global`;

/** An option that takes no value in nearly every tool that has it. `-9` is a number. */
export const isUsualSwitch = (option: string): boolean =>
  lists(USUAL_SWITCHES, option) || /^--?(?:no|non|skip|insecure|disable)-|^-\d+$/.test(option);

/** Reads options from `start` into `flags`, and gives the place of the next operand or `--`. */
export function skipOptions(args: readonly Word[], start: number, list: OptionList, style: OptionStyle, flags: Flags) {
  let at = start;
  for (let word = args[at]; word && isOption(word); word = args[at]) {
    at += readOption(word, args[at + 1], list, style, flags) ? 2 : 1;
  }
  return at;
}

/** The one option parser. Adds to `flags`, if given. */
export function parseOptions(
  args: readonly Word[],
  list: OptionList,
  style: OptionStyle = {},
  flags = new Flags(),
): Options {
  const operands: Word[] = [];
  for (let at = 0; ; at++) {
    at = skipOptions(args, at, list, style, flags);
    const word = args[at];
    if (!word) return { flags, operands, afterDashes: undefined };
    if (word.marked === "--") {
      const afterDashes = args.slice(at + 1);
      return { flags, operands: operands.concat(afterDashes), afterDashes };
    }
    if (style.stopAtOperand) return { flags, operands: args.slice(at), afterDashes: undefined };
    operands.push(word);
  }
}
