import type { OptionList, Options } from "../../syntax/options.ts";
import { soleHole } from "../../syntax/shell/word.ts";

/** What it takes to tell that one run of a program only reads. A program with none of these has no way to write. */
export interface Reader {
  /** Options that write, run another program or reach the network. */
  readonly acts?: OptionList;
  /** Harmless options that take a value, so that the value is not taken for an option or operand. */
  readonly takes?: OptionList;
  /** Its options end at the first operand. */
  readonly leading?: boolean;
  /** Any other argument that makes it act. */
  readonly check?: (options: Options) => string | undefined;
  /** It reads its arguments in a way of its own. */
  readonly checkWords?: (words: readonly string[]) => string | undefined;
}

/** Many tools write to an operand that follows their inputs. */
export const atMost =
  (count: number): Reader["check"] =>
  ({ operands }) =>
    operands.find((word, index) => index >= count || (word.kind !== "literal" && !soleHole(word)?.isPipe))?.text;
