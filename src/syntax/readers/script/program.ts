import type { Action } from "../action.ts";
import type { Token } from "./syntax.ts";
import { derivedFrom, named, text, UNKNOWN, type Value } from "./value.ts";

const SHORT_TEXT = 256;

/** The operators that differ between languages. */
export interface Operators {
  /** The operator that joins strings. */
  readonly concatenation: string;
  /** What `left | right` does, where it is a pipe. */
  readonly pipe?: (left: Value, right: Value, program: CodeReading) => Value;
}

/** What reading a piece of code has found so far. */
export class CodeReading {
  readonly actions: Action[] = [];
  readonly operators: Operators;
  /** Its command-line arguments. */
  readonly args: readonly string[];
  readonly filesRead = new Set<string>();
  readonly filesChecked = new Set<string>();
  readonly tablesCreated = new Set<string>();
  /** For each database that it has given an ORM or connected to, whether that lies in memory. */
  readonly databasesInMemory: boolean[] = [];
  /** What a callback's parameters get: in `fetch(url).then(...)`, something downloaded. */
  parameter = UNKNOWN;
  /** Where the code has changed directory to. */
  folder = "";
  /** Reads more code in the same language, for `eval`. */
  readonly evaluate: (code: string) => void;
  private readonly variables = new Map([["__dirname", text(".")]]);
  /** Caps the text that is gone over again, or `a = a + a` would double it on every line. */
  private allowance: number;

  constructor(codeLength: number, operators: Operators, args: readonly string[], evaluate: (code: string) => void) {
    this.operators = operators;
    this.args = args;
    this.allowance = 4 * codeLength + 100_000;
    this.evaluate = evaluate;
  }

  add(actions: Action | readonly Action[]): undefined {
    for (const action of [actions].flat()) this.actions.push(action);
  }

  bind(name: string, value: Value): void {
    this.variables.set(name, value);
  }

  /** Parameters and loop variables hide whatever had their names. */
  bindAll(pattern: readonly Token[], value: Value = UNKNOWN): void {
    for (const token of pattern) {
      if (token.kind === "name") this.bind(token.text, value);
      else if (token.kind === "group") this.bindAll(token.inner, value);
    }
  }

  lookUp(name: string): Value {
    const value = this.variables.get(name);
    return value ? this.reuse({ ...value, name: value.name || name }) : named(name);
  }

  /** Charges for going over a value once more. Past the allowance, a large one becomes unknown. */
  reuse(value: Value): Value {
    const isSmall = (value.items?.length ?? 0) < SHORT_TEXT && sizeOf(value) < SHORT_TEXT;
    if (isSmall) return value;
    if (this.allowance > 0) this.allowance -= sizeOf(value);
    return this.allowance > 0 ? value : { ...derivedFrom([value]), name: value.name };
  }

  /** The path as seen from where the code started. */
  locate(path: string): string {
    return this.folder && !/^[/~]/.test(path) ? `${this.folder}/${path}` : path;
  }
}

function sizeOf({ text, items = [], fields }: Value): number {
  return items.reduce((sum, item) => sum + item.text.length + 1, text.length + (fields?.size ?? 0));
}
