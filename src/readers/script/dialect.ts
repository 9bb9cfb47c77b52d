import type { Cursor } from "./cursor.ts";
import type { Program } from "./program.ts";
import type { Syntax } from "./syntax.ts";
import type { Value } from "./value.ts";

export interface Call {
  /** The full name: `shutil.rmtree`. */
  readonly name: string;
  /** What stands before the last dot. */
  readonly receiver: Value;
  readonly args: readonly Value[];
  /** Keyword arguments, and the fields of objects among the arguments. */
  readonly options: ReadonlyMap<string, Value>;
}

/** Records what a call does, and gives its result if that is known. */
export type Meaning = (call: Call, program: Program) => Value | undefined;

/** Each key lists full names, or `.method` for a method of anything, with spaces between. */
export type Library = Readonly<Record<string, Meaning>>;

/** All that differs between the scripting languages. */
export interface Dialect extends Syntax {
  readonly library: Library;
  /** The operators that reach a member. */
  readonly member: readonly string[];
  /** The operator that joins strings. */
  readonly concatenation: string;
  /** Calls need no brackets. */
  readonly hasBareCalls?: boolean;
  /** `name=value` in brackets is an argument, not an assignment. */
  readonly hasKeywordArguments?: boolean;
  /** Consumes a statement that binds names, such as an import, if there is one here. */
  readonly declaration?: (cursor: Cursor, program: Program) => boolean;
}
