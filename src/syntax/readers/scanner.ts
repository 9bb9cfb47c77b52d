/** A position in source text that only moves forward. */
export class Scanner {
  readonly source: string;
  position = 0;

  constructor(source: string) {
    this.source = source;
  }

  get done(): boolean {
    return this.position >= this.source.length;
  }

  /** Consumes what a sticky pattern matches here. */
  match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.position;
    const found = pattern.exec(this.source);
    if (found) this.position = pattern.lastIndex;
    return found;
  }

  skip(text: string): boolean {
    const found = this.source.startsWith(text, this.position);
    if (found) this.position += text.length;
    return found;
  }

  next(): string {
    return this.source.charAt(this.position++);
  }

  /** Consumes up to and including `end`, or all that is left, and gives what came before it. */
  through(end: string): string {
    const found = this.source.indexOf(end, this.position);
    const text = this.source.slice(this.position, found < 0 ? undefined : found);
    this.position += text.length + end.length;
    return text;
  }
}
