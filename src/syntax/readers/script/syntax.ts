import type { Scanner } from "../scanner.ts";

export interface Token {
  /** A `command` is a string that the shell runs; a `field` is code inside a string; `words` is `%w[...]`. */
  readonly kind: "name" | "symbol" | "text" | "string" | "command" | "words" | "field" | "group";
  /** For a group, its opening bracket. */
  readonly text: string;
  /** A group's or field's tokens, or the text and fields of a string. */
  readonly inner: Token[];
}

/** A string literal whose opening has just been read. */
export interface Quote {
  readonly kind: "string" | "command" | "words";
  readonly close: string;
  /** The bracket that nests inside it, as in `q{a{b}}`. */
  readonly open?: string;
  /** Backslashes stay, except before the closing quote. */
  readonly raw?: boolean;
  /** Starts code that runs up to the matching `}`. */
  readonly field?: string;
  /** `$name` is replaced. */
  readonly variables?: boolean;
  /** Its text starts on the next line, and `close` is a line of its own. */
  readonly heredoc?: boolean;
}

export interface Syntax {
  readonly comment: RegExp;
  readonly name: RegExp;
  /** Consumes the opening of a string, if there is one here. */
  readonly quote: (scanner: Scanner) => Quote | undefined;
  readonly hasRegexLiterals?: boolean;
}

const CLOSING: Record<string, string> = { "(": ")", "[": "]", "{": "}", "<": ">" };

/** The ends of a string whose delimiter the writer chooses. */
export function delimitedBy(open: string): Pick<Quote, "open" | "close"> {
  const close = CLOSING[open];
  return close ? { open, close } : { close: open };
}

/** The three quotes that Ruby, Perl and PHP took from the shell. */
export function shellStyleQuote(scanner: Scanner, interpolation: Partial<Quote>): Quote | undefined {
  if (scanner.skip("'")) return { kind: "string", close: "'", raw: true };
  if (scanner.skip('"')) return { kind: "string", close: '"', ...interpolation };
  return scanner.skip("`") ? { kind: "command", close: "`", ...interpolation } : undefined;
}

export function plainQuote(scanner: Scanner): Quote | undefined {
  const close = scanner.match(/["']/y)?.[0];
  return close ? { kind: "string", close } : undefined;
}

const HEREDOC = /<<[<~-]? ?(?:(["'])(\w+)\1|([A-Z_]\w*))/y;

export function heredoc(scanner: Scanner, interpolation: Partial<Quote>): Quote | undefined {
  const found = scanner.match(HEREDOC);
  if (!found) return undefined;
  const close = found[2] ?? found[3] ?? "";
  return { kind: "string", close, heredoc: true, ...(found[1] === "'" ? { raw: true } : interpolation) };
}
