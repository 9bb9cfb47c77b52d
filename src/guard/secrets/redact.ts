import { type SecretPattern, secretPatterns } from "./patterns.ts";

export const PLACEHOLDER = "[REDACTED]";

const SECRET = 1;
let patterns: SecretPattern[] | undefined;

/** One flag for each character of the text: is it part of a secret? */
function markSecrets(text: string): Uint8Array {
  const marks = new Uint8Array(text.length);
  patterns ??= secretPatterns();
  for (const { pattern, when } of patterns) {
    for (const match of text.matchAll(pattern)) {
      if (when?.(match[1] ?? "") !== false) marks.fill(SECRET, ...(match.indices?.[1] ?? [0, 0]));
    }
  }
  return marks;
}

function replaceMarked(text: string, marks: Uint8Array): string {
  let result = "";
  let end = 0;
  for (let start = marks.indexOf(SECRET); start >= 0; start = marks.indexOf(SECRET, end)) {
    result += text.slice(end, start) + PLACEHOLDER;
    end = marks.indexOf(0, start);
    if (end < 0) return result;
  }
  return result + text.slice(end);
}

/** Replaces the tokens, keys, passwords and URL credentials in a command or message. */
export const redact = (text: string): string => replaceMarked(text, markSecrets(text));

/** Output is not shell syntax: there `&` or `;` is as likely to be part of a password as any other character. */
function markSecretsInOutput(text: string): Uint8Array {
  const marks = markSecrets(text);
  for (const { 0: rest, index } of text.matchAll(/[;&|<>()`]\S*/g)) {
    if (marks[index - 1]) marks.fill(SECRET, index, index + rest.length);
  }
  return marks;
}

const NOT_FOUND = /: ([^\s:]{6,64}): (?:command )?not found$|command not found: (\S{6,64})$/gm;

/** A password typed at the shell by mistake shows twice: as the command, and in the shell's complaint. */
function markMistakenPasswords(text: string, marks: Uint8Array): void {
  const words = new Set([...text.matchAll(NOT_FOUND)].map(([, bash, zsh]) => bash ?? zsh));
  for (const { 0: word, index } of text.matchAll(/[^\s:]+/g)) {
    if (words.has(word) && /[^a-z._/-]/.test(word)) marks.fill(SECRET, index, index + word.length);
  }
}

/** A wrapped line fills the window, whose width we are not told. */
const mayBeWrapped = (line: string, next: string) => line.length >= Math.min(next.length, 40) && next !== "";

/** Like `redact`, for text that a terminal has wrapped: a line break may fall in the middle of a secret. */
export function redactScreen(text: string): string {
  const lines = text.split("\n");
  const pieces = lines.map((line, at) => (mayBeWrapped(line, lines[at + 1] ?? "") ? line : `${line}\n`));
  const marksWhenJoined = markSecretsInOutput(pieces.join(""));
  const marks = markSecretsInOutput(text);
  markMistakenPasswords(text, marks);
  let [position, joinedPosition] = [0, 0];
  lines.forEach((line, at) => {
    for (let column = 0; column < line.length; column++) {
      if (marksWhenJoined[joinedPosition + column]) marks[position + column] = SECRET;
    }
    position += line.length + 1;
    joinedPosition += pieces[at]?.length ?? 0;
  });
  return replaceMarked(text, marks);
}
