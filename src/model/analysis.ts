import type { Invocation } from "../syntax/shell/invocation.ts";
import type { Context } from "./context.ts";
import type { Effect } from "./effect.ts";
import type { Subject } from "./subject.ts";

/** What stages 1 to 4 make of a line. */
export interface Analysis extends Context, Pick<Subject, "operations"> {
  /** Empty for a file tool's call, which has one nameless invocation. */
  readonly line: string;
  /** Every command on the line, however deeply nested, in the order they would start. */
  readonly invocations: readonly Invocation[];
  readonly effects: readonly Effect[];
  /** Syntax errors, at any depth. What could be read is still in `invocations`. */
  readonly errors: readonly string[];
  /** The limit that stopped the analysis, in words, if one did. */
  readonly limit: string | undefined;
}
