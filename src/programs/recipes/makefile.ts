import { globMatches } from "../../base/glob.ts";
import { hasHole, UNREADABLE } from "../../base/markers.ts";
import { basename, from, normalise, parentOf } from "../../base/paths.ts";
import { mayBeSecret } from "../../base/secrets/settings.ts";
import type { Knowledge } from "../../syntax/shell/frame.ts";
import { expandMake, indexOutsideBrackets, type MakeValues, splitAtCommas, wordsIn } from "./make-values.ts";
import { readRecipes } from "./recipe.ts";

export interface MakeRule {
  /** Lists of them. Like the recipe, they are not yet expanded. */
  readonly prerequisites: string[];
  readonly recipe: { readonly text: string; readonly isCertain: boolean }[];
  /** Those that hold for this target alone. */
  readonly variables: Map<string, string>;
}

/** One level of `ifeq` and its kin. */
interface Conditional {
  /** Undefined if only running make could tell. */
  holds: boolean | undefined;
  wasTaken: boolean | undefined;
}

const ASSIGNMENT = /^((?:(?:export|override|private)\s+)*)([^\s:=?+!#]+)\s*(:{1,3}=|[?+!]?=)\s*(.*)/s;
/** The compiler's lists of the headers that each object needs. A large build has thousands, and they hold no recipes. */
const DEPENDENCY_LIST = /\.(?:d|Po|Plo|o\.cmd)$|\/(?:compiler_)?depend\.make$/;

/** A line outside a recipe, in one piece and without its comment. */
function asStatement(line: string): string {
  const joined = line.replace(/\\\n\s*/g, " ");
  return joined.replace(/(?<!\\)#.*/s, "").trim();
}

/** The two texts that a conditional compares. `ifdef` compares a variable with nothing. */
function sidesOf(kind: string, text: string): string[] {
  if (kind.endsWith("def")) return [`$(${text})`, ""];
  return text.startsWith("(") ? splitAtCommas(text.slice(1, -1)) : text.slice(1, -1).split(/["']\s+["']/);
}

/** The variables and rules of a Makefile and of those that it includes, read without running anything. */
export class Makefile implements MakeValues {
  readonly rules = new Map<string, MakeRule>();
  readonly exported = new Set<string>();
  readonly open = new Set<string>();
  readonly shellCommands = new Set<string>();
  readonly known: Knowledge;
  firstTarget: string | undefined;
  private readonly variables = new Map<string, string>();
  private readonly settings: ReadonlyMap<string, string>;
  private readonly folder: string;
  private readonly conditionals: Conditional[] = [];
  private current: MakeRule[] = [];
  private readonly beingRead = new Set<string>();
  /** Nothing was left unread that could have set a variable. */
  private isWhole = true;

  /** `settings` are from the command line, and win over the file. */
  constructor(folder: string, settings: ReadonlyMap<string, string>, known: Knowledge) {
    this.folder = folder;
    this.settings = settings;
    this.known = known;
    const builtIn = { CURDIR: folder, PWD: folder, HOME: known.home, MAKE: "make", RM: "rm -f", CC: "cc", CXX: "g++" };
    for (const [name, value] of Object.entries(builtIn)) this.variables.set(name, value);
  }

  readonly textOf = (name: string): string | undefined =>
    this.settings.get(name) ?? this.variables.get(name) ?? this.known.inherited(name);

  readonly missing = (name: string): string => this.known.holes.mark({ source: `$(${name})`, mayBeEmpty: true });

  read(path: string): void {
    const absolute = normalise(from(this.folder, path));
    if (this.beingRead.has(absolute) || DEPENDENCY_LIST.test(path)) return;
    const text = readRecipes(absolute, this.known);
    if (text === undefined) this.isWhole = false;
    this.variables.set("MAKEFILE_LIST", `${this.variables.get("MAKEFILE_LIST") ?? ""} ${path}`);
    this.beingRead.add(absolute);
    this.readText(text ?? "");
    this.beingRead.delete(absolute);
  }

  readText(text: string): void {
    const lines = text.split(/(?<!\\)\n/).values();
    for (const line of lines) {
      const prefix = this.variables.get(".RECIPEPREFIX")?.[0] ?? "\t";
      if (line.startsWith(prefix) && this.current.length > 0)
        this.addToRecipe(line.slice(1).replaceAll(`\n${prefix}`, "\n"));
      else this.readStatement(asStatement(line), lines);
    }
  }

  /** The last part of the path may be a pattern: `mk/*.mk`. */
  private include(path: string): void {
    const folder = parentOf(from(this.folder, path));
    const fits = (name: string) => globMatches(basename(path), name);
    if (!/[*?]/.test(path)) this.read(path);
    else for (const name of this.known.disk?.list?.(folder).filter(fits).sort() ?? []) this.read(from(folder, name));
  }

  get names(): Iterable<string> {
    return this.variables.keys();
  }

  private get isActive(): boolean | undefined {
    const all = this.conditionals.map(({ holds }) => holds);
    if (all.includes(false)) return false;
    return all.includes(undefined) ? undefined : true;
  }

  private expand(text: string): string {
    return text.includes("$") ? expandMake(text, this) : text;
  }

  private addToRecipe(text: string): void {
    const { isActive } = this;
    this.known.budget.spendText(this.current.length);
    if (isActive !== false) for (const { recipe } of this.current) recipe.push({ text, isCertain: isActive === true });
  }

  private readStatement(line: string, lines: Iterator<string>): void {
    const [, directive = "", rest = ""] =
      /^(?:(?:export|override) +(?=define))?([a-z-]+)(?:\s+(?![\s:?+!]*=|:)|(?=\()|$)(.*)/s.exec(line) ?? [];
    if (line === "" || this.readConditional(directive, rest)) return;
    if (directive === "define") this.readDefinition(rest, lines);
    else if (this.isActive === false) return;
    else if (["include", "-include", "sinclude"].includes(directive))
      for (const path of wordsIn(this.expand(rest))) this.include(path);
    else if (ASSIGNMENT.test(line)) this.assign(line);
    else if (directive === "export") for (const name of rest.split(/\s+/)) this.exported.add(name || "*");
    else this.readRule(line);
  }

  /** Tells whether the directive is a conditional's. */
  private readConditional(directive: string, rest: string): boolean {
    const innermost = this.conditionals.at(-1);
    if (directive === "endif") this.conditionals.pop();
    else if (directive === "else" && innermost) {
      const [, kind = "", test = ""] = /^(\w*)\s*(.*)/s.exec(rest) ?? [];
      const holds = !innermost.wasTaken && (!kind || this.test(kind, test));
      // Behind a branch that may have been taken, this one is no surer, even if its own test holds.
      const isInDoubt = holds === true && innermost.wasTaken === undefined;
      innermost.holds = isInDoubt ? undefined : holds;
      if (holds !== false) innermost.wasTaken = holds;
    } else if (["ifeq", "ifneq", "ifdef", "ifndef"].includes(directive)) {
      const holds = this.isActive !== false && this.test(directive, rest);
      this.conditionals.push({ holds, wasTaken: holds });
    } else return false;
    return true;
  }

  /** A variable that neither the file nor the known environment sets is taken to be empty. */
  private test(kind: string, text: string): boolean | undefined {
    const values = { ...this, missing: () => (this.isWhole ? "" : UNREADABLE) };
    const [left = "", right = ""] = sidesOf(kind, text).map((side) => expandMake(side, values).trim());
    if (hasHole(left + right)) return undefined;
    return kind === "ifeq" || kind === "ifndef" ? left === right : left !== right;
  }

  private readDefinition(head: string, lines: Iterator<string>): void {
    const body: string[] = [];
    for (let next = lines.next(); !next.done && !/^\s*endef\b/.test(next.value); next = lines.next())
      body.push(next.value);
    if (this.isActive !== false) this.variables.set(head.split(/[\s:=]/)[0] ?? "", body.join("\n"));
  }

  private assign(line: string, into = this.variables): void {
    const [, modifiers = "", spelled = "", operator = "", text = ""] = ASSIGNMENT.exec(line) ?? [];
    const name = this.expand(spelled);
    const before = into.get(name) ?? this.textOf(name);
    if (into === this.variables) this.current = [];
    if (modifiers.includes("export")) this.exported.add(name);
    if (operator === "?=" && before !== undefined) return;
    const isKnown = this.isActive && operator !== "!=" && !mayBeSecret(name, text);
    if (this.isActive && operator === "!=") this.shellCommands.add(this.expand(text));
    let value = isKnown ? text : UNREADABLE;
    // `:=` expands at once, and the result must not be expanded again.
    if (operator.startsWith(":") || name === ".RECIPEPREFIX") value = this.expand(value).replaceAll("$", "$$$$");
    into.set(name, operator === "+=" && before ? `${before} ${value}` : value);
  }

  private readRule(line: string): void {
    const colon = indexOutsideBrackets(line, ":");
    if (colon < 0 && line.includes("eval")) this.isWhole = false;
    const targets = colon < 0 ? [] : wordsIn(this.expand(line.slice(0, colon)));
    const rest = line.slice(colon + 1).replace(/^:?\s*/, "");
    this.known.budget.spendWords(targets.length);
    this.current = targets.map((target) => {
      const rule = this.rules.get(target) ?? { prerequisites: [], recipe: [], variables: new Map() };
      this.rules.set(target, rule);
      return rule;
    });
    if (ASSIGNMENT.test(rest) && !rest.startsWith(";")) {
      for (const { variables } of this.current) this.assign(rest, variables);
      return;
    }
    this.firstTarget ??= targets.find((target) => !/^\.[^/]*$|%/.test(target));
    const end = indexOutsideBrackets(rest, ";");
    for (const { prerequisites } of this.current) prerequisites.push(end < 0 ? rest : rest.slice(0, end));
    if (end >= 0) this.addToRecipe(rest.slice(end + 1));
  }
}
