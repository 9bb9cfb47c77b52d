export interface Field {
  marked: string;
  isGlob: boolean;
}

const PATTERN = /[*?]|\[[^\]]{1,80}\]/;

/** Collects the pieces of one typed word into the arguments that it becomes. */
export class Fields {
  readonly all: Field[] = [];
  private open: Field | undefined;

  addQuoted(text: string, isGlob = false): void {
    if (!this.open) {
      this.open = { marked: "", isGlob: false };
      this.all.push(this.open);
    }
    this.open.marked += text;
    this.open.isGlob ||= isGlob;
  }

  /**
   * Adds the result of an unquoted expansion, which the shell splits and then reads as a pattern.
   * Blanks split whatever `IFS` says: a function or another shell may have put it back.
   */
  addUnquoted(text: string, separators = ""): void {
    const spaced = [...separators.slice(0, 8)].reduce((rest, separator) => rest.replaceAll(separator, " "), text);
    spaced.split(/[ \t\n]+/).forEach((piece, index) => {
      if (index > 0) this.end();
      if (piece) this.addQuoted(piece, PATTERN.test(piece));
    });
  }

  end(): void {
    this.open = undefined;
  }
}
