import { deeper, LimitReached } from "../../../base/limits.ts";
import { Scanner } from "../scanner.ts";
import { delimitedBy, type Quote, type Syntax, type Token } from "./syntax.ts";

const BLANK = /[^\S\n]+|\\\r?\n/y;
const SYMBOL = /=>|->|::|\?\.|&\.|\.\.\.?|[=!]==?|=~|[-+*/.:|&<>]=|&&|\|\||\?\?|<<|[\s\S]/y;
const NUMBER = /\d\w*(?:\.\d+)?/y;
const PLAIN_TEXT = /[\w ]+|[\s\S]/y;
const VARIABLE = /\$(?:ENV\{\w+\}|[a-z_]\w*)|\$\{(\w+)\}/iy;
const ESCAPE = /x([\da-f]{2})|u([\da-f]{4})|([0-3][0-7]{2})|[\s\S]/iy;
const ESCAPED: Record<string, string> = { n: "\n", t: "\t", r: "\r", "\n": "" };
const REGEX_PART = /[^/\\[\n]+|\\.|\[(?:[^\]\\\n]|\\.){0,200}\]|\[/y;
const BEFORE_OPERAND = [
  ["return", "typeof", "case", "in", "of", "if", "unless", "and"],
  ["or", "not", "when", "while", "split", "grep", "puts", "print"],
].flat();

/** Gives a tree of tokens: brackets become groups, and comments go. */
export function tokenise(code: string, syntax: Syntax, depth = 0): Token[] {
  return new Tokeniser(code, syntax).group(undefined, depth);
}

class Tokeniser extends Scanner {
  private readonly syntax: Syntax;
  private readonly heredocs: { quote: Quote; token: Token }[] = [];
  private allowance = 500_000;

  constructor(code: string, syntax: Syntax) {
    super(code);
    this.syntax = syntax;
  }

  group(close: string | undefined, depth: number): Token[] {
    const tokens: Token[] = [];
    while (!this.done && !(close && this.skip(close))) {
      if (!this.match(BLANK) && !this.match(this.syntax.comment)) tokens.push(this.token(tokens.at(-1), depth));
    }
    return tokens;
  }

  private token(previous: Token | undefined, depth: number): Token {
    if (--this.allowance < 0) throw new LimitReached("500,000 tokens of code");
    const quote = this.syntax.quote(this);
    if (quote) {
      const string = token(quote.kind, "", quote.heredoc ? [] : this.string(quote, depth));
      if (quote.heredoc) this.heredocs.push({ quote, token: string });
      return string;
    }
    const name = this.match(NUMBER) ?? this.match(this.syntax.name);
    if (name) return token("name", name[0]);
    const symbol = this.match(SYMBOL)?.[0] ?? "";
    if ("([{".includes(symbol)) return token("group", symbol, this.group(delimitedBy(symbol).close, deeper(depth)));
    if (symbol === "/" && this.syntax.hasRegexLiterals && expectsOperand(previous)) return this.regex();
    if (symbol === "\n") this.readHeredocs(depth);
    return token("symbol", symbol);
  }

  private string(quote: Quote, depth: number): Token[] {
    const parts: Token[] = [];
    let text = "";
    let brackets = 0;
    while (!this.done && !(brackets === 0 && quote.close && this.skip(quote.close))) {
      const brace = quote.field === "{" && this.match(/\{\{|\}\}/y);
      if (brace) {
        text += brace[0][0];
        continue;
      }
      const field = this.field(quote, depth);
      if (field) {
        parts.push(token("text", text), token("field", "", field));
        text = "";
        continue;
      }
      const piece = this.match(PLAIN_TEXT)?.[0];
      if (piece === quote.open) brackets++;
      else if (piece === quote.close) brackets--;
      text += piece === "\\" ? this.escape(quote) : piece;
    }
    return [...parts, token("text", text)];
  }

  private field(quote: Quote, depth: number): Token[] | undefined {
    if (quote.field && this.skip(quote.field)) return this.group("}", deeper(depth));
    const variable = quote.variables && this.match(VARIABLE);
    return variable ? tokenise(variable[1] ? `$${variable[1]}` : variable[0], this.syntax, depth) : undefined;
  }

  private escape(quote: Quote): string {
    if (quote.raw) {
      if (this.skip("\\")) return "\\";
      return quote.close && this.skip(quote.close.charAt(0)) ? quote.close : "\\";
    }
    const [character = "", hex, unicode, octal] = this.match(ESCAPE) ?? [];
    const digits = hex ?? unicode ?? octal;
    return digits ? String.fromCharCode(Number.parseInt(digits, octal ? 8 : 16)) : (ESCAPED[character] ?? character);
  }

  private regex(): Token {
    while (this.match(REGEX_PART));
    this.skip("/");
    return token("name", "/regex/");
  }

  private readHeredocs(depth: number): void {
    for (const { quote, token } of this.heredocs.splice(0)) {
      let body = "";
      const end = new RegExp(`[ \\t]*${quote.close}\\b`, "y");
      while (!this.done && !this.match(end)) body += `${this.through("\n")}\n`;
      const parts = new Tokeniser(body, this.syntax).string({ ...quote, close: "" }, deeper(depth));
      for (const part of parts) token.inner.push(part);
    }
  }
}

const expectsOperand = (previous: Token | undefined) =>
  !previous || previous.kind === "symbol" || BEFORE_OPERAND.includes(previous.text);

// Shared, to keep a long program small. Only a heredoc is added to later, and it has a list of its own.
const NO_TOKENS: Token[] = [];

function token(kind: Token["kind"], text: string, inner = NO_TOKENS): Token {
  return { kind, text, inner };
}
