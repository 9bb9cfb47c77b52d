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
  private effects = 50_000;
  private words = 250_000;
  private characters = 8 * MOST_CHARACTERS;

  spendCommand(): void {
    if (--this.commands < 0) throw new LimitReached("50,000 commands");
  }

  spendEffect(): void {
    if (--this.effects < 0) throw new LimitReached("50,000 paths");
  }

  spendWords(count: number): void {
    this.words -= count;
    if (this.words < 0) throw new LimitReached("250,000 words after expansion");
  }

  spendText(length: number): void {
    this.characters -= length;
    if (this.characters < 0) throw new LimitReached("8 MiB of text after expansion");
  }
}
