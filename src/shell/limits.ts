export const MOST_CHARACTERS = 1024 * 1024;
const MOST_LEVELS = 64;

/** Ends the analysis. The message names the limit. */
export class LimitReached extends Error {}

export function checkDepth(depth: number): void {
  if (depth > MOST_LEVELS) throw new LimitReached(`${MOST_LEVELS} levels of nesting`);
}

/** Keeps loops, functions, braces and variables from multiplying a short line into endless work. */
export class Budget {
  private commands = 50_000;
  private words = 300_000;
  private characters = 4 * MOST_CHARACTERS;

  spendCommand(): void {
    if (--this.commands < 0) throw new LimitReached("50,000 commands");
  }

  spendWords(count: number): void {
    this.words -= count;
    if (this.words < 0) throw new LimitReached("300,000 words after expansion");
  }

  spendText(length: number): void {
    this.characters -= length;
    if (this.characters < 0) throw new LimitReached("4 MiB of text after expansion");
  }
}
