import { hasHole, UNREADABLE } from "../../base/markers.ts";
import { basename } from "../../base/paths.ts";
import type { Knowledge } from "../../syntax/shell/frame.ts";

// How make expands `$(...)`. What only running make could tell becomes a hole.

export const wordsIn = (text: string): string[] => text.split(/\s+/).filter(Boolean);
const eachWord = (text: string, change: (word: string) => string) => wordsIn(text).map(change).join(" ");

/** The part of a word that a pattern's `%` stands for. */
export function stemOf(pattern: string, word: string): string | undefined {
  const [before = "", after] = pattern.trim().split("%");
  if (after === undefined) return word === before ? "" : undefined;
  return word.length >= before.length + after.length && word.startsWith(before) && word.endsWith(after)
    ? word.slice(before.length, word.length - after.length)
    : undefined;
}

const substitute = (pattern: string, replacement: string, text: string) =>
  eachWord(text, (word) => {
    const stem = stemOf(pattern, word);
    return stem === undefined ? word : replacement.trim().replace("%", () => stem);
  });

function matching(patterns: string, text: string, wanted: boolean): string {
  const exact = new Set(wordsIn(patterns));
  const general = [...exact].filter((pattern) => pattern.includes("%"));
  const fits = (word: string) => exact.has(word) || general.some((pattern) => stemOf(pattern, word) !== undefined);
  return wordsIn(text)
    .filter((word) => fits(word) === wanted)
    .join(" ");
}

/** What a function may cost beyond the length of its arguments, as it repeats one of them for each piece of another. */
function costOf(name: string, first: string, second: string, third: string): number {
  if (name === "subst") return first ? third.split(first).length * second.length : 0;
  if (name === "patsubst") return wordsIn(third).length * second.length;
  if (name.startsWith("add")) return wordsIn(second).length * first.length;
  return name.startsWith("filter") ? wordsIn(second).length * first.split("%").length : 0;
}

const FUNCTIONS: Record<string, (first: string, second: string, third: string) => string> = {
  strip: (text) => text.trim(),
  sort: (text) => [...new Set(wordsIn(text))].sort().join(" "),
  wildcard: (text) => text,
  abspath: (text) => text,
  realpath: (text) => text,
  subst: (old, replacement, text) => (old ? text.split(old).join(replacement) : text),
  patsubst: substitute,
  filter: (patterns, text) => matching(patterns, text, true),
  "filter-out": (patterns, text) => matching(patterns, text, false),
  findstring: (part, text) => (text.includes(part) ? part : ""),
  addprefix: (prefix, text) => eachWord(text, (word) => prefix.trim() + word),
  addsuffix: (suffix, text) => eachWord(text, (word) => word + suffix.trim()),
  dir: (text) => eachWord(text, (word) => word.slice(0, word.lastIndexOf("/") + 1) || "./"),
  notdir: (text) => eachWord(text, basename),
  firstword: (text) => wordsIn(text)[0] ?? "",
  lastword: (text) => wordsIn(text).at(-1) ?? "",
  info: () => "",
  warning: () => "",
};

/** These decide by a value, which must then be known. */
const DECIDING = ["filter", "filter-out", "findstring"];

/** The places of the characters that stand outside all brackets. */
function* outsideBrackets(text: string, start = 0): Generator<number> {
  for (let at = start, depth = 0; at < text.length; at++) {
    const character = text.charAt(at);
    if (depth === 0) yield at;
    if (character === "(" || character === "{") depth++;
    else if (depth > 0 && (character === ")" || character === "}")) depth--;
  }
}

export function indexOutsideBrackets(text: string, characters: string, start = 0): number {
  for (const at of outsideBrackets(text, start)) if (characters.includes(text.charAt(at))) return at;
  return -1;
}

export function splitAtCommas(text: string): string[] {
  const commas = [...outsideBrackets(text)].filter((at) => text[at] === ",");
  return [-1, ...commas].map((at, place) => text.slice(at + 1, commas[place]));
}

export interface MakeValues {
  readonly known: Knowledge;
  /** A variable's text, not yet expanded. */
  textOf(name: string): string | undefined;
  /** What stands for a variable that has none. */
  missing(name: string): string;
  /** The variables that are being expanded. */
  readonly open: Set<string>;
  /** Collects the commands of `$(shell ...)`, which make runs even in a dry run. */
  readonly shellCommands: Set<string>;
}

export const withValues = (values: MakeValues, own: ReadonlyMap<string, string>): MakeValues => ({
  ...values,
  textOf: (name) => own.get(name) ?? values.textOf(name),
});

function applyFunction(name: string, rest: string, values: MakeValues): string {
  const expanded = (text = "", own = values) => expandMake(text, own);
  const [first = "", ...others] = splitAtCommas(rest);
  const [second, third] = others;
  if (name === "shell") {
    if (["pwd", "pwd -P"].includes(rest.trim())) return expanded("$(CURDIR)");
    values.shellCommands.add(expanded(rest));
    return UNREADABLE;
  }
  if (name === "foreach")
    return eachWord(expanded(second), (word) => expanded(third, withValues(values, new Map([[first.trim(), word]]))));
  if (name === "call") {
    const args = new Map(others.map((text, at) => [`${at + 1}`, expanded(text).replaceAll("$", "$$$$")]));
    return expanded(`$(${first.trim()})`, withValues(values, args));
  }
  if (name !== "if" && !Object.hasOwn(FUNCTIONS, name)) return UNREADABLE;
  const head = expanded(first);
  if (name === "if") return hasHole(head) ? UNREADABLE : expanded(head.trim() ? second : third);
  const args = [head, expanded(second), expanded(third)] as const;
  if (DECIDING.includes(name) && args.some(hasHole)) return UNREADABLE;
  values.known.budget.spendText(costOf(name, ...args));
  return FUNCTIONS[name]?.(...args) ?? "";
}

function valueOfVariable(name: string, values: MakeValues): string {
  const text = values.textOf(name);
  if (text === undefined) return values.missing(name);
  // A function that calls itself goes on for as long as the disk or a list lasts.
  if (values.open.has(name)) return UNREADABLE;
  values.open.add(name);
  const value = expandMake(text, values);
  values.open.delete(name);
  return value;
}

function expandReference(reference: string, values: MakeValues): string {
  const [, name, rest] = /^([a-z-]+)\s+(.*)/s.exec(reference) ?? [];
  if (name && rest !== undefined) return applyFunction(name, rest, values);
  const spelled = expandMake(reference, values);
  const [, variable = spelled, old, replacement = ""] = /^([^:]+):([^=]*)=(.*)/s.exec(spelled) ?? [];
  const value = valueOfVariable(variable, values);
  if (old === undefined) return value;
  values.known.budget.spendText(costOf("patsubst", old, replacement, value));
  return old.includes("%") ? substitute(old, replacement, value) : substitute(`%${old}`, `%${replacement}`, value);
}

/** Text with its references filled in, in marked form. */
export function expandMake(text: string, values: MakeValues): string {
  values.known.budget.spendText(text.length + 4);
  let [result, done] = ["", 0];
  for (let at = text.indexOf("$"); at >= 0; at = text.indexOf("$", done)) {
    const next = text.charAt(at + 1);
    const isBracketed = next === "(" || next === "{";
    const end = isBracketed ? indexOutsideBrackets(text, ")}", at + 2) : at + 1;
    if (end < 0) return result + text.slice(done, at) + UNREADABLE;
    const reference = isBracketed ? text.slice(at + 2, end) : next;
    result += text.slice(done, at) + (next === "$" ? "$" : expandReference(reference, values));
    done = end + 1;
  }
  return result + text.slice(done);
}
