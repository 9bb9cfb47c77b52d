import { lists } from "./names.ts";
import { namesOf } from "./paths.ts";

// The one glob matcher. Libraries compile to regexes that backtrack, and a pattern may come from a stranger's repository.

/** Matches a whole sequence against parts of which some are stars. Never worse than the product of their lengths. */
function matchesSequence<Item>(
  parts: ArrayLike<Item>,
  items: ArrayLike<Item>,
  star: Item,
  same: (part: Item, item: Item) => boolean,
): boolean {
  let part = 0;
  let item = 0;
  // After a mismatch, the last star takes one more item and matching resumes behind it.
  let lastStar = -1;
  let resumeAt = 0;
  while (item < items.length) {
    if (parts[part] === star) {
      lastStar = part++;
      resumeAt = item;
    } else if (part < parts.length && same(parts[part] as Item, items[item] as Item)) {
      part++;
      item++;
    } else if (lastStar >= 0) {
      part = lastStar + 1;
      item = ++resumeAt;
    } else return false;
  }
  while (parts[part] === star) part++;
  return part === parts.length;
}

const mayStandFor = (wanted: string | undefined, found: string | undefined) =>
  wanted === found || wanted === "?" || wanted === "*";

/** `*` is any text and `?` any character. */
export function matchesName(pattern: string, name: string): boolean {
  // Each file of a large folder meets long lists of patterns, most of which one character rules out.
  if (!mayStandFor(pattern[0], name[0]) || !mayStandFor(pattern[pattern.length - 1], name[name.length - 1]))
    return false;
  return matchesSequence(pattern, name, "*", mayStandFor);
}

/** Whether one of the patterns in some lists matches. */
export const isNamedIn = (lists: readonly (readonly string[])[], name: string): boolean =>
  lists.some((list) => list.some((pattern) => matchesName(pattern, name)));

/** Whether a text is one of `a|b|c*`. */
export const isAmong = (choices: string, text: string): boolean =>
  choices.includes("*") ? choices.split("|").some((choice) => matchesName(choice, text)) : lists(choices, text);

/** A set in brackets, an escaped character or a plain one. */
const PIECE = /\[[!^]?\]?(?:\[:\w+:\]|[^\]]){0,100}\]|\\.|./gsu;

const NAMED_SETS: Readonly<Record<string, string>> = {
  alnum: "0-9A-Za-z",
  alpha: "A-Za-z",
  blank: " \t",
  digit: "0-9",
  lower: "a-z",
  punct: "!-/:-@[-`{-~",
  space: " \t-\r",
  upper: "A-Z",
  xdigit: "0-9A-Fa-f",
};

function isInSet(set: string, character: string): boolean {
  const isNegated = /^[!^]/.test(set);
  const members = set.slice(Number(isNegated)).replace(/\[:(\w+):\]/g, (_, name) => NAMED_SETS[name] ?? " -~");
  const ranges = [...members.matchAll(/(.)(?:-(.))?/gsu)];
  return ranges.some(([, first = "", last = first]) => first <= character && character <= last) !== isNegated;
}

function matchesPiece(piece: string, character: string): boolean {
  if (piece.length > 2 && piece.startsWith("[")) return isInSet(piece.slice(1, -1), character);
  return piece === "?" || piece === character || piece === `\\${character}`;
}

/** A pattern as `find -name` and `case` take it: also `[a-z]`, `[!0-9]` and `\*`. */
export const matchesPattern = (pattern: string, text: string): boolean =>
  /[?[\\]/.test(pattern)
    ? matchesSequence(pattern.match(PIECE) ?? [], [...text], "*", matchesPiece)
    : matchesName(pattern, text);

/** The same for a name typed in a shell. A leading dot must be typed, and brackets may have been quoted. */
export const globMatches = (glob: string, name: string): boolean =>
  (glob.startsWith(".") || !name.startsWith(".")) && (matchesPattern(glob, name) || matchesName(glob, name));

/** Is the path one that the pattern names, or inside one? `**` stands for any number of folders. */
export const isUnder = (pattern: string, path: string, same = matchesName): boolean =>
  matchesSequence([...namesOf(pattern), "**"], namesOf(path), "**", same);

const LONGEST_SHORT_PATTERN = 24;

/** The first of these short names that a shell pattern matches. */
export const findMatch = (pattern: string, names: readonly string[]): string | undefined =>
  pattern.length > LONGEST_SHORT_PATTERN ? undefined : names.find((name) => matchesPattern(pattern, name));

/** Whether a path goes through one of these runs of plain names, such as `.kube/config`. */
export function holdsPlace(lists: readonly (readonly string[])[], path: string): boolean {
  const closed = `/${path}/`;
  return lists.some((list) => list.some((place) => path.includes(place) && closed.includes(`/${place}/`)));
}
