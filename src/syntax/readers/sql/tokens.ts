import { deeper } from "../../../base/limits.ts";
import { Scanner } from "../scanner.ts";

export interface SqlToken {
  /** `client` is a line meant for the client itself, such as psql's `\c db` or sqlite's `.tables`. */
  readonly kind: "word" | "quoted" | "string" | "symbol" | "group" | "client";
  readonly text: string;
  /** What to compare with a keyword or operator: empty for quoted text and groups. */
  readonly key: string;
  readonly inner: readonly SqlToken[];
}

// `/*!50001 ... */` is no comment: MySQL runs it.
const BLANK = /\s+|--.*|#[ \t].*|\/\/.*|\/\*!\d*|\*\//y;
const CLIENT = /\\(?:gexec|gx?\b|G)|\\.*/y;
const CLIENT_BETWEEN_STATEMENTS = /\.[a-z].*|system .*/iy;
const WORD = /[\w#@\u0080-\uffff][\w$#@\u0080-\uffff]*/y;
const DOLLAR_QUOTE = /\$(?:[a-z_]\w{0,63})?\$/iy;
const BRACKETED = /\[[\w #$-]{1,128}\]/y;
const SYMBOL = /<>|[!<>]=|==|\|\||[\s\S]/y;
// Only some servers read `\'` as a quote inside the string; a letter after it tells them apart.
const STRING_PART = /[^'\\]+|''|\\\\|\\'(?=\w)|\\/y;

export function tokenise(sql: string): SqlToken[] {
  return readGroup(new Scanner(sql), 0);
}

function readGroup(scanner: Scanner, depth: number): SqlToken[] {
  const tokens: SqlToken[] = [];
  while (!scanner.done) {
    if (scanner.match(BLANK)) continue;
    if (depth > 0 && scanner.skip(")")) break;
    if (scanner.skip("/*")) scanner.through("*/");
    else if (scanner.skip("(")) tokens.push(token("group", "", readGroup(scanner, deeper(depth))));
    else tokens.push(readToken(scanner, depth === 0 && isBetweenStatements(tokens.at(-1))));
  }
  return tokens;
}

const isBetweenStatements = (previous: SqlToken | undefined) =>
  !previous || previous.key === ";" || previous.kind === "client";

function readToken(scanner: Scanner, isBetween: boolean): SqlToken {
  if (scanner.skip("'")) return token("string", readString(scanner));
  if (scanner.skip('"')) return token("quoted", scanner.through('"'));
  if (scanner.skip("`")) return token("quoted", scanner.through("`"));

  const client = scanner.match(CLIENT) ?? (isBetween && scanner.match(CLIENT_BETWEEN_STATEMENTS));
  if (client) return token("client", client[0]);
  const word = scanner.match(WORD);
  if (word) return token("word", word[0]);
  const tag = scanner.match(DOLLAR_QUOTE);
  if (tag) return token("string", scanner.through(tag[0]));
  const bracketed = scanner.match(BRACKETED);
  if (bracketed) return token("quoted", bracketed[0].slice(1, -1));
  return token("symbol", scanner.match(SYMBOL)?.[0] ?? "");
}

function readString(scanner: Scanner): string {
  let text = "";
  for (let part = scanner.match(STRING_PART); part; part = scanner.match(STRING_PART)) {
    text += part[0] === "''" ? "'" : part[0];
  }
  scanner.next();
  return text;
}

function token(kind: SqlToken["kind"], text: string, inner: readonly SqlToken[] = []): SqlToken {
  return { kind, text, key: kind === "word" || kind === "symbol" ? text.toUpperCase() : "", inner };
}

export function splitAt(tokens: readonly SqlToken[], key: string): SqlToken[][] {
  const parts: SqlToken[][] = [[]];
  for (const token of tokens) {
    if (token.key === key) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts;
}

/** The position of the first token from `start` on that is not one of the `keywords`. */
export function skipAll(tokens: readonly SqlToken[], start: number, keywords: readonly string[]): number {
  let position = start;
  while (keywords.includes(tokens[position]?.key ?? "")) position++;
  return position;
}

/** The possibly qualified name at `start`, and the position after it. */
export function nameAt(tokens: readonly SqlToken[], start: number): { name: string; end: number } | undefined {
  const parts: string[] = [];
  let end = start - 1;
  do {
    const part = tokens[end + 1];
    if (!part || part.kind === "symbol" || part.kind === "group") return undefined;
    parts.push(part.text);
    end += 2;
  } while (tokens[end]?.key === ".");
  return { name: parts.join("."), end };
}
