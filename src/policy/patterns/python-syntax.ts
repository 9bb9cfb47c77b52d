import { type AST, RegExpParser } from "@eslint-community/regexpp";

export interface Regex {
  readonly tree: AST.Pattern;
  /** Python's inline flags, such as `is`. */
  readonly flags: string;
}

/** An escape, a whole class, or a construct that JavaScript spells differently. */
const TOKEN = /\\.|\[\^?\]?(?:\\.|[^\\\]])*\]|\(\?P<|\(\?P=\w+\)|\(\?#[^)]*\)|\{,\d*\}|#.*|\s/g;
const ESCAPES: Record<string, string> = { "\\A": "(?<![^])", "\\Z": "(?![^])", "\\z": "(?![^])", "\\a": "\\x07" };

function respell(token: string, verbose: boolean): string {
  if (token.startsWith("[")) return token.replace(/^(\[\^?)\]/, "$1\\]");
  if (token === "(?P<") return "(?<";
  if (token.startsWith("(?P=")) return `\\k<${token.slice(4, -1)}>`;
  if (token.startsWith("(?#")) return "";
  if (token.startsWith("{")) return token.replace("{", "{0");
  if (token.startsWith("\\")) return ESCAPES[token] ?? token;
  if (verbose) return "";
  return token.charAt(0) + translate(token.slice(1), false);
}

const translate = (source: string, verbose: boolean): string =>
  source.replace(TOKEN, (token) => respell(token, verbose));

/** Throws on a mistake, and on the few constructs that have no counterpart: atomic groups and conditionals. */
export function parsePythonRegex(source: string): Regex {
  const [flags = ""] = /^(?:\(\?[aimsux]+\))*/.exec(source) ?? [];
  const pattern = translate(source.slice(flags.length), flags.includes("x"));
  return { tree: new RegExpParser().parsePattern(pattern, 0, pattern.length, {}), flags };
}
