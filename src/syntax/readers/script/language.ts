import type { Cursor } from "./cursor.ts";
import type { CodeReading, Operators } from "./program.ts";
import type { Syntax, Token } from "./syntax.ts";
import type { Value } from "./value.ts";

export interface CodeCall {
  /** The full name: `shutil.rmtree`. */
  readonly name: string;
  /** What stands before the last dot. */
  readonly receiver: Value;
  readonly args: readonly Value[];
  /** Keyword arguments, and the fields of objects among the arguments. */
  readonly options: ReadonlyMap<string, Value>;
}

/** Records what a call does, and gives its result if that is known. */
export type Meaning = (call: CodeCall, program: CodeReading) => Value | undefined;

/** Each key lists full names, or `.method` for a method of anything, with spaces between. Built on first use. */
export type Library = () => Readonly<Record<string, Meaning>>;

/** All that differs between the scripting languages. */
export interface LanguageSpec extends Syntax, Operators {
  readonly library: Library;
  /** The operators that reach a member. */
  readonly member: readonly string[];
  /** Calls need no brackets. */
  readonly hasBareCalls?: boolean;
  /** What stands between a key and its value in brackets. */
  readonly keyMarkers: readonly string[];
  readonly wordOperators?: readonly string[];
  /** Told of the value that a chain of calls ends in. */
  readonly afterCalls?: (value: Value, program: CodeReading) => void;
  /** A whole program that does nothing but fork. */
  readonly forkBomb?: RegExp;
  /** Puts what is in brackets in the order in which it is evaluated. */
  readonly reorder?: (tokens: readonly Token[]) => readonly Token[];
  /** Consumes a statement that binds names, such as an import, if there is one here. */
  readonly declaration?: (cursor: Cursor, program: CodeReading) => boolean;
}
