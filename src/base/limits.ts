export const MOST_CHARACTERS = 1024 * 1024;
export const MOST_LEVELS = 64;

/** Ends the analysis. The message names the limit. */
export class LimitReached extends Error {}

/** Gives the depth back, unless it is too great. */
export function checkDepth(depth: number, most = MOST_LEVELS): number {
  if (depth > most) throw new LimitReached(`${most} levels of nesting`);
  return depth;
}

/** The readers of code recurse into brackets and strings. This keeps them off the end of the stack. */
export const deeper = (depth: number): number => checkDepth(depth + 1, 200);

/** The limit that an error stands for, in words. Any other error is thrown again. */
export function limitBehind(error: unknown): string {
  if (error instanceof LimitReached) return error.message;
  // Were a full stack a failure of the handler, padding could get a line through one that fails open.
  if (error instanceof RangeError) return "the parser's stack";
  throw error;
}

const FULL = { commands: 50_000, effects: 50_000, words: 250_000, characters: 8 * MOST_CHARACTERS };

/** Keeps loops, functions, braces and variables from multiplying a short line into endless work. */
export class Budget {
  /** The first limit that cut a script short. */
  reachedInScript: string | undefined;
  private left = { ...FULL };
  private readonly leftForScripts = { ...FULL };

  /** Scripts share a budget of their own, so that the rest of the line is read whatever they cost. */
  inScript<Result>(name: string, work: () => Result): Result | undefined {
    const outer = this.left;
    this.left = this.leftForScripts;
    try {
      return work();
    } catch (error) {
      const limit = limitBehind(error);
      this.reachedInScript ??= `${limit} in ${name}`;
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
