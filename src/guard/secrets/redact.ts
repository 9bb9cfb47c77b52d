import { cutAfter } from "../../base/text.ts";
import type { Span } from "../../syntax/shell/word.ts";
import { type SecretPattern, secretPatterns } from "./patterns.ts";
import { findUnexplained, type Whereabouts } from "./unexplained.ts";

export const PLACEHOLDER = "[REDACTED]";

let patterns: SecretPattern[] | undefined;

/** The secrets that a name, an option or a known format gives away. These are found even if they are plain words. */
export function findRecognised(text: string): Span[] {
  patterns ??= secretPatterns();
  return patterns.flatMap(({ pattern, when }) =>
    [...text.matchAll(pattern)].flatMap((match) => {
      const [start, end] = match.indices?.[1] ?? [0, 0];
      return when?.(match[1] ?? "") === false ? [] : { start, end };
    }),
  );
}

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

/** For a text that quotes from a line: a word that only its place on the line shows to be a secret is masked here too. */
export function redactQuoting(text: string, line: string, where?: Whereabouts): string {
  const secrets = new Set(
    findRecognised(line).flatMap(({ start, end }) => line.slice(start, end).match(/\w{4,}/g) ?? []),
  );
  const quoted = [...text.matchAll(/\w+/g)].filter(([word]) => secrets.has(word));
  const spans = quoted.map(({ 0: word, index }) => ({ start: index, end: index + word.length }));
  return mask(text, [...spans, ...findSecrets(text, where)]);
}

/** For a text that nobody typed a password into, such as a folder or a model's reply. Odd words stay. */
export const redactRecognised = (text: string): string => mask(text, findRecognised(text));
