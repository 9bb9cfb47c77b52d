import { type Budget, checkDepth } from "../../base/limits.ts";

/** One unquoted character, or a part that braces leave alone. */
type Atom<Part> = string | Part;

const LONGEST_RANGE = 1000;

/** A pattern that stands for the numbers that there are too many of to go through. */
export const ANY_NUMBER = "[0-9]*";

function range(text: string): string[] | undefined {
  const [, from, to, by] = /^(-?\d{1,15}|[a-z])\.\.(-?\d{1,15}|[a-z])(?:\.\.-?(\d+))?$/i.exec(text) ?? [];
  if (!from || !to || /\d/.test(from) !== /\d/.test(to)) return undefined;

  const isNumeric = /\d/.test(from);
  const [first, last] = isNumeric ? [Number(from), Number(to)] : [from.charCodeAt(0), to.charCodeAt(0)];
  const step = (Number(by) || 1) * (first <= last ? 1 : -1);
  const count = Math.floor((last - first) / step) + 1;
  if (count > LONGEST_RANGE) return [from, ANY_NUMBER, to];

  const width = /^0\d/.test(from) || /^0\d/.test(to) ? Math.max(from.length, to.length) : 0;
  const show = (value: number) => (isNumeric ? String(value).padStart(width, "0") : String.fromCharCode(value));
  return Array.from({ length: count }, (_, index) => show(first + index * step));
}

interface Group<Part> {
  /** Finished alternatives, each already expanded. */
  readonly done: Atom<Part>[][][];
  current: Atom<Part>[][];
}

function joinEach<Part>(heads: Atom<Part>[][], tails: Atom<Part>[][], budget: Budget): Atom<Part>[][] {
  budget.spendWords(heads.length * (tails.length - 1));
  budget.spendText(heads.length * tails.length * ((heads[0]?.length ?? 0) + (tails[0]?.length ?? 0)));
  return heads.flatMap((head) => tails.map((tail) => head.concat(tail)));
}

function closed<Part>({ done, current }: Group<Part>): Atom<Part>[][] {
  if (done.length > 0) return [...done, current].flat();
  const [only] = current;
  const isText = current.length === 1 && only?.every((atom) => typeof atom === "string");
  const items = isText ? range(only?.join("") ?? "") : undefined;
  return items?.map((item) => [item]) ?? current.map((atoms) => ["{", ...atoms, "}"]);
}

/** Expands `{a,b}` and `{1..3}` in a word whose braces are balanced. */
export function expandBraces<Part>(atoms: readonly Atom<Part>[], budget: Budget): Atom<Part>[][] {
  const outer: Group<Part>[] = [];
  let group: Group<Part> = { done: [], current: [[]] };
  for (const atom of atoms) {
    const parent = outer.at(-1);
    if (atom === "{") {
      checkDepth(outer.push(group));
      group = { done: [], current: [[]] };
    } else if (atom === "," && parent) {
      group.done.push(group.current);
      group.current = [[]];
    } else if (atom === "}" && parent) {
      parent.current = joinEach(parent.current, closed(group), budget);
      group = parent;
      outer.pop();
    } else {
      budget.spendText(group.current.length);
      for (const word of group.current) word.push(atom);
    }
  }
  return group.current;
}
