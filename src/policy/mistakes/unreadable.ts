import { TomlError } from "smol-toml";
import type { Problem } from "../problem.ts";

/** What a line that TOML rejects looks like, and the likely fix. The first match counts. */
const HINTS: readonly (readonly [RegExp, string])[] = [
  [/\r/, "Save it with LF or CRLF line ends."],
  [/^```/, "Remove the ``` lines."],
  [/[“”‘’]/, "Replace the curly quotes with straight ones."],
  [/[\u00a0\u200b\u3000\ufeff]/, "Remove the invisible character or non-breaking space."],
  [/^(;|\/\/)/, "Start a comment with #."],
  [/^[\w-]+ *:/, "Write key = value."],
  [/= *(true|false|yes|no|on|off)$/i, "Write true or false, in lower case."],
  [/= *[a-z~/][^"']*$/i, 'Put the value in quotes: key = "value".'],
  [/\\/, "Put text with backslashes in single quotes."],
];

/** Why a file gave no settings at all. */
export function explainUnreadable(file: string, text: string, error: unknown): Problem {
  if (text.includes("\0")) return { file, message: "it is UTF-16 or binary", fix: "Save it as UTF-8 text." };
  if (!(error instanceof TomlError)) {
    return { file, message: `it cannot be read: ${(error as Error).message}`, fix: "Make it a readable text file." };
  }
  const message = error.message.replace(/^Invalid TOML document: |\n.*/gs, "");
  const line = text.split("\n")[error.line - 1] ?? "";
  const source = line.slice(0, 200).replace(/^[ \t]+|[ \t\r]+$/g, "");
  const fix = message.includes("redefine")
    ? "Keep only one of the two."
    : (HINTS.find(([pattern]) => pattern.test(source))?.[1] ??
      "Look for a missing quote, comma or bracket up to here.");
  return { file, line: error.line, message, fix };
}
