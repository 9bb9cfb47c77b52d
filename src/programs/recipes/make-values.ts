import { hasHole, UNREADABLE } from "../../base/markers.ts";
import { basename } from "../../base/paths.ts";
import type { Knowledge } from "../../syntax/shell/frame.ts";

// How make expands `$(...)`. What only running make could tell becomes a hole.

const wordsIn = (text: string) => text.split(/\s+/).filter(Boolean);
const eachWord = (text: string, change: (word: string) => string) => wordsIn(text).map(change).join(" ");

/** The part of a word that a pattern's `%` stands for. */
function stemOf(pattern: string, word: string): string | undefined {
  const [before = "", after] = pattern.trim().split("%");
  if (after === undefined) return word === before ? "" : undefined;
  return word.startsWith(before) && word.endsWith(after)
    ? word.slice(before.length, word.length - after.length)
    : undefined;
}

const substitute = (pattern: string, replacement: string, text: string) =>
  eachWord(text, (word) => {
    const stem = stemOf(pattern, word);
    return stem === undefined ? word : replacement.trim().replace("%", () => stem);
  });

const matching = (patterns: string, text: string, wanted: boolean) =>
  wordsIn(text)
    .filter((word) => wordsIn(patterns).some((pattern) => stemOf(pattern, word) !== undefined) === wanted)
    .join(" ");

const FUNCTIONS: Record<string, (first: string, second: string, third: string) => string> = {
  strip: (text) => text.trim(),
  sort: (text) => text,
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
const DECIDING = ["filter", "filter-out", "findstring", "if"];
const DEEPEST = 30;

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
}

const withValues = (values: MakeValues, own: Readonly<Record<string, string>>): MakeValues => ({
  ...values,
  textOf: (name) => (Object.hasOwn(own, name) ? own[name] : values.textOf(name)),
});

function applyFunction(name: string, rest: string, values: MakeValues, depth: number): string {
  const expanded = (text = "", own = values) => expandMake(text, own, depth + 1);
  const [first, second, third, ...more] = splitAtCommas(rest);
  if (name === "shell") return ["pwd", "pwd -P"].includes(rest.trim()) ? expanded("$(CURDIR)") : UNREADABLE;
  if (name === "foreach")
    return eachWord(expanded(second), (word) => expanded(third, withValues(values, { [first?.trim() ?? ""]: word })));
  if (name === "call") {
    const args = Object.fromEntries(
      [second, third, ...more].map((text, at) => [at + 1, expanded(text).replaceAll("$", "$$$$")]),
    );
    return expanded(`$(${first?.trim()})`, withValues(values, args));
  }
  const head = expanded(first);
  if (DECIDING.includes(name) && hasHole(name === "if" ? head : head + expanded(second))) return UNREADABLE;
  if (name === "if") return expanded(head.trim() ? second : third);
  return Object.hasOwn(FUNCTIONS, name)
    ? (FUNCTIONS[name]?.(head, expanded(second), expanded(third)) ?? "")
    : UNREADABLE;
}

function expandReference(reference: string, values: MakeValues, depth: number): string {
  const [, name, rest] = /^([a-z-]+)\s+(.*)/s.exec(reference) ?? [];
  if (name && rest !== undefined) return applyFunction(name, rest, values, depth);
  const spelled = expandMake(reference, values, depth + 1);
  const [, variable = spelled, old, replacement = ""] = /^([^:]+):([^=]*)=(.*)/s.exec(spelled) ?? [];
  const text = values.textOf(variable);
  const value = text === undefined ? values.missing(variable) : expandMake(text, values, depth + 1);
  if (old === undefined) return value;
  return old.includes("%") ? substitute(old, replacement, value) : substitute(`%${old}`, `%${replacement}`, value);
}

/** Text with its references filled in, in marked form. */
export function expandMake(text: string, values: MakeValues, depth = 0): string {
  if (depth > DEEPEST) return UNREADABLE;
  values.known.budget.spendText(text.length + 16);
  let [result, done] = ["", 0];
  for (let at = text.indexOf("$"); at >= 0; at = text.indexOf("$", done)) {
    const next = text.charAt(at + 1);
    const isBracketed = next === "(" || next === "{";
    const end = isBracketed ? indexOutsideBrackets(text, ")}", at + 2) : at + 1;
    if (end < 0) return result + text.slice(done, at) + UNREADABLE;
    result +=
      text.slice(done, at) +
      (next === "$" ? "$" : expandReference(isBracketed ? text.slice(at + 2, end) : next, values, depth));
    done = end + 1;
  }
  return result + text.slice(done);
}
