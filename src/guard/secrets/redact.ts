import { cutAfter } from "../../base/text.ts";
import type { Span } from "../../syntax/shell/word.ts";
import { findRecognised } from "./patterns.ts";
import { findUnexplained, type Whereabouts } from "./unexplained.ts";
import { isSpelledLikeWord } from "./words.ts";

export const PLACEHOLDER = "[REDACTED]";

export { findRecognised };

export const findSecrets = (text: string, where?: Whereabouts): Span[] => [
  ...findRecognised(text),
  ...findUnexplained(text, where),
];

/** Spans that touch or overlap get one placeholder. */
export function mask(text: string, secrets: readonly Span[]): string {
  let result = "";
  let shownFrom = 0;
  for (const { start, end } of secrets.toSorted((a, b) => a.start - b.start)) {
    if (start >= Math.min(end, text.length)) continue;
    if (start > shownFrom || result === "") result += text.slice(shownFrom, start) + PLACEHOLDER;
    shownFrom = Math.max(shownFrom, end);
  }
  return result + text.slice(shownFrom);
}

/** Masks every word of a line that could be a password. `where` keeps the names of real files and programs readable. */
export const redact = (line: string, where?: Whereabouts): string => mask(line, findSecrets(line, where));

/** The start of a line that may be very long. It is searched past the cut, as half a secret would not be recognised. */
export const redactStart = (line: string, length: number, where?: Whereabouts): string =>
  mask(cutAfter(line, length), findSecrets(line.slice(0, 3 * length), where));

/**
 * For our own text about a line. A word that only its place on the line shows to be a secret is masked here too. A rare
 * word that is not from the line is ours, and stays.
 */
export function redactQuoting(text: string, line: string, where?: Whereabouts): string {
  const secrets = new Set(
    findRecognised(line).flatMap(({ start, end }) => line.slice(start, end).match(/\w{4,}/g) ?? []),
  );
  const quoted = [...text.matchAll(/\w+/g)].filter(([word]) => secrets.has(word));
  const spans = quoted.map(({ 0: word, index }) => ({ start: index, end: index + word.length }));
  const isOurs = (word: string) =>
    !line.includes(word) && /^[A-Z]?[a-z]+$/.test(word) && isSpelledLikeWord(word.toLowerCase(), 3);
  const unexplained = findUnexplained(text, where).filter(({ start, end }) => !isOurs(text.slice(start, end)));
  return mask(text, [...spans, ...findRecognised(text), ...unexplained]);
}

/** For a text that nobody typed a password into, such as a folder or a model's reply. Odd words stay. */
export const redactRecognised = (text: string): string => mask(text, findRecognised(text));
