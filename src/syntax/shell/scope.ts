import type { Holes } from "./holes.ts";
import type { Word } from "./word.ts";

/** A variable's items in marked form: one, unless it is an array. */
export interface VariableValue {
  readonly items: readonly string[];
  /** It stands for each match of a pattern, as the variable of `for f in *` does. */
  readonly isGlob?: boolean;
}

/** `null` when the line changes it to something unknown, undefined when the line does not set it. */
type Binding = VariableValue | null | undefined;

interface PushedFolder {
  readonly folder: string | undefined;
  readonly below: PushedFolder | undefined;
}

/** `list+=(more)` */
const onlyAdds = (before: Binding, after: Binding) => before?.items.every((item, at) => item === after?.items[at]);

/** What the line has told us about one shell's state. */
export class Scope {
  cwd: string | undefined;
  cwdIfCdFails: string | undefined;
  previousCwd: string | undefined;
  /** The folders that `pushd` has left. */
  pushed: PushedFolder | undefined;
  /** The values that `local` hides in the running function. */
  hidden: Map<string, Binding> | undefined;
  /** `$_` */
  lastArgument: Word | undefined;
  /** `set -e` */
  stopsOnError: boolean;
  /** `set -u` */
  stopsOnUnset: boolean;
  /** In a script, the builtin that has cut short what is running. */
  leaving: "exit" | "return" | "break" | "continue" | undefined;
  private readonly variables = new Map<string, Binding>();
  private readonly outer: Scope | undefined;

  constructor(cwd: string | undefined, outer?: Scope) {
    this.cwd = cwd;
    this.outer = outer;
    this.cwdIfCdFails = outer?.cwdIfCdFails;
    this.previousCwd = outer?.previousCwd;
    this.pushed = outer?.pushed;
    this.lastArgument = outer?.lastArgument;
    this.stopsOnUnset = outer?.stopsOnUnset ?? false;
    this.stopsOnError = outer?.stopsOnError ?? false;
  }

  get(name: string): Binding {
    const own = this.variables.get(name);
    return own === undefined ? this.outer?.get(name) : own;
  }

  set(name: string, value: Binding): void {
    this.variables.set(name, value);
  }

  /** Keeps a variable's value for when the running function returns. */
  hide(name: string): void {
    if (!this.hidden?.has(name)) this.hidden?.set(name, this.get(name));
  }

  isWithin(other: Scope): boolean {
    return this === other || this.outer?.isWithin(other) === true;
  }

  fork(): Scope {
    return new Scope(this.cwd, this);
  }

  /** Takes over from a fork that may or may not have run. A variable that both have set may have either value. */
  merge(branch: Scope, holes: Holes): void {
    for (const [name, value] of branch.variables) {
      const before = this.get(name);
      const isPair = before?.items.length === 1 && value?.items.length === 1 && name !== "@";
      if (isPair) this.set(name, { items: [holes.oneOf(`$${name}`, [...before.items, ...value.items])] });
      else this.set(name, before === undefined || onlyAdds(before, value) ? value : null);
    }
    this.cwd = branch.cwd;
    this.cwdIfCdFails = branch.cwdIfCdFails;
    this.previousCwd = branch.previousCwd;
    this.pushed = branch.pushed;
    this.lastArgument = branch.lastArgument;
  }
}
