import type { Invocation } from "../syntax/shell/invocation.ts";
import type { PlacedPath } from "./effect.ts";

/** The part of its input that a program prints. With no field set, it may be any part. */
export interface Excerpt {
  /** Only the lines that hold one of these texts. */
  readonly holding?: readonly string[] | undefined;
  readonly ignoresCase?: boolean;
  /** It prints a secret even where the file has none: from a keyring, a variable or a server. */
  readonly isAlwaysSecret?: boolean;
  /** Given a folder, it reads the files there whose names match one of these patterns. */
  readonly inFolders?: readonly string[] | undefined;
}

/** A file whose content ends up in a line's output. */
export interface Shown {
  readonly target: PlacedPath;
  /** The command that reads it. */
  readonly invocation: Invocation;
  /** One for each program that it passes through. */
  readonly excerpts: readonly Excerpt[];
}

/** Stands for all of a shell's variables as a file that is shown, and with `/NAME` behind it for one of them. */
export const ENVIRONMENT = "/proc/self/environ";

/** The longest run of plain characters that every match of a pattern without alternatives holds. */
const anchorOf = (pattern: string) =>
  pattern
    .replace(/\\[a-z]|\[[^\]]{0,100}\]|.(?:[*?]|\\\?|\\?\{[\d,]*\\?\})/gi, "\0")
    .split(/[^\w =:-]/)
    .reduce((longest, run) => (run.length > longest.length ? run : longest));

/** Texts of which each line that the regular expressions find holds one. Undefined if they could find any line. */
export function textsFoundBy(patterns: readonly string[]): string[] | undefined {
  if (patterns.some((pattern) => /\(\?|\)\\?[*?{]/.test(pattern))) return undefined;
  const anchors = patterns.flatMap((pattern) => pattern.split(/\\?\||\n/)).map(anchorOf);
  return anchors.length > 0 && !anchors.includes("") ? anchors : undefined;
}
