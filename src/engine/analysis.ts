import type { Effect } from "../effects/effect.ts";
import type { Invocation } from "../shell/invocation.ts";

/** Where a line is typed. */
export interface Context {
  /** May be empty. */
  readonly cwd: string;
  readonly home: string | undefined;
}

/** What stages 1 to 4 make of a line. */
export interface Analysis extends Context {
  readonly line: string;
  /** Every command on the line, however deeply nested, in the order they would start. */
  readonly invocations: readonly Invocation[];
  readonly effects: readonly Effect[];
  /** Syntax errors, at any depth. What could be read is still in `invocations`. */
  readonly errors: readonly string[];
  /** The limit that stopped the analysis, in words, if one did. */
  readonly limit: string | undefined;
}
