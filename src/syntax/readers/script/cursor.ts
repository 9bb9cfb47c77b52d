import type { Token } from "./syntax.ts";

/** A position in a list of tokens that only moves forward. */
export class Cursor {
  private readonly tokens: readonly Token[];
  private position = 0;

  constructor(tokens: readonly Token[]) {
    this.tokens = tokens;
  }

  peek(ahead = 0): Token | undefined {
    return this.tokens[this.position + ahead];
  }

  /** The name, symbol or opening bracket that far ahead. */
  text(ahead = 0): string {
    return this.peek(ahead)?.text ?? "";
  }

  next(): Token | undefined {
    return this.tokens[this.position++];
  }

  skip(...texts: readonly string[]): boolean {
    const found = texts.includes(this.text());
    if (found) this.position++;
    return found;
  }

  /** Consumes the tokens before the first of `ends`. */
  until(...ends: readonly string[]): Token[] {
    const start = this.position;
    while (this.peek() && !ends.includes(this.text())) this.position++;
    return this.tokens.slice(start, this.position);
  }
}

/** The comma-separated entries of a list such as `a, b as c`, each as its words. */
export function entries(tokens: readonly Token[]): string[][] {
  const list: string[][] = [[]];
  for (const { text } of tokens) {
    if (text === ",") list.push([]);
    else if (text !== "\n") list.at(-1)?.push(text);
  }
  return list.filter((entry) => entry.length > 0);
}
