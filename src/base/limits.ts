export const MOST_CHARACTERS = 1024 * 1024;
const MOST_LEVELS = 64;

/** Ends the analysis. The message names the limit. */
export class LimitReached extends Error {}

export function checkDepth(depth: number): void {
  if (depth > MOST_LEVELS) throw new LimitReached(`${MOST_LEVELS} levels of nesting`);
}

const FOR_THE_LINE = { commands: 50_000, effects: 50_000, words: 250_000, characters: 8 * MOST_CHARACTERS };
const FOR_ITS_SCRIPTS = { commands: 10_000, effects: 5000, words: 100_000, characters: 8 * MOST_CHARACTERS };

/** Keeps loops, functions, braces and variables from multiplying a short line into endless work. */
export class Budget {
  private left = { ...FOR_THE_LINE };
  private leftForScripts = { ...FOR_ITS_SCRIPTS };
  private wasRefilled = false;

  get isInScript(): boolean {
    return this.left === this.leftForScripts;
  }

  /** Scripts share a budget of their own, as their length is no reason to ask. Undefined if the work used it up. */
  inScript<Result>(work: () => Result): Result | undefined {
    const outer = this.left;
    this.left = this.leftForScripts;
    try {
      return work();
    } catch (error) {
      if (!(error instanceof LimitReached || error instanceof RangeError)) throw error;
      // The budget is filled again once, so that the rest of the scripts can still be skimmed.
      if (!this.wasRefilled) Object.assign(this.leftForScripts, FOR_ITS_SCRIPTS);
      this.wasRefilled = true;
      return undefined;
    } finally {
      this.left = outer;
    }
  }

  spendCommand(): void {
    if (--this.left.commands < 0) throw new LimitReached("50,000 commands");
  }

  spendEffect(): void {
    if (--this.left.effects < 0) throw new LimitReached("50,000 paths");
  }

  spendWords(count: number): void {
    this.left.words -= count;
    if (this.left.words < 0) throw new LimitReached("250,000 words after expansion");
  }

  spendText(length: number): void {
    this.left.characters -= length;
    if (this.left.characters < 0) throw new LimitReached("8 MiB of text after expansion");
  }
}
