import { UNREADABLE } from "../../base/markers.ts";
import { from, normalise, parentOf } from "../../base/paths.ts";
import type { Knowledge } from "../../syntax/shell/frame.ts";
import { readRecipes } from "./recipe.ts";

interface JustRecipe {
  /** Each with its default, not yet evaluated. A last one that starts with `*` or `+` takes all that is left. */
  readonly parameters: readonly { readonly name: string; readonly fallback: string | undefined }[];
  /** The name and the arguments of each recipe that runs before or after it. */
  readonly dependencies: readonly (readonly string[])[];
  readonly attributes: string;
  readonly body: string[];
}

export interface Justfile {
  readonly recipes: Map<string, JustRecipe>;
  /** Expressions, not yet evaluated. */
  readonly variables: Map<string, string>;
  readonly exported: Set<string>;
  readonly settings: Map<string, string>;
  readonly aliases: Map<string, string>;
  /** The path of each module's file or folder, perhaps without its `.just`. */
  readonly modules: Map<string, string>;
}

const VALUE = String.raw`"(?:\\.|[^"\\])*"|'[^']*'|\x60[^\x60]*\x60|\([^()]*\)|[\w-]+`;
const PARAMETER = String.raw`([*+]?)\$?([\w-]+)(?:=(${VALUE}))?`;
const FOR_OTHER_SYSTEMS = /^(?!.*\b(?:linux|unix)\b).*\b(?:windows|macos|openbsd)\b/s;

function recipeOf(parameters: string, dependencies: string, attributes: string): JustRecipe {
  const calls = dependencies.replace(/#.*/, "").match(/\([^)]*\)|[\w-]+/g) ?? [];
  return {
    parameters: [...parameters.matchAll(new RegExp(PARAMETER, "g"))].map(([, many, name, fallback]) => ({
      name: `${many}${name}`,
      fallback,
    })),
    dependencies: calls.map((call) => call.replace(/^\(|\)$/g, "").match(new RegExp(VALUE, "g")) ?? []),
    attributes,
    body: [],
  };
}

/** Notes a variable, an alias or a setting. Tells whether the line is one. */
function readAssignment(line: string, file: Justfile): boolean {
  const [, keyword, name, value = "true"] =
    /^(?:(export|alias|set) +)?([\w-]+)\s*:=\s*(.*)/.exec(line) ?? /^(set) +([\w-]+)\s*$/.exec(line) ?? [];
  if (!name) return false;
  if (keyword === "alias") file.aliases.set(name, value.trim());
  else if (keyword === "set") file.settings.set(name, value.trim());
  else file.variables.set(name, value.trim());
  if (keyword === "export") file.exported.add(name);
  return true;
}

function readText(text: string, file: Justfile): void {
  const header = new RegExp(String.raw`^@?([\w-]+)((?:\s+${PARAMETER})*)\s*:(?!=)(?<rest>.*)`);
  let current: JustRecipe | undefined;
  let attributes = "";
  // A backslash carries a header, or a line of a recipe, on to the next line.
  for (const line of text.replace(/\\\n\s*/g, "").split("\n")) {
    if (/^\s|^$/.test(line)) current?.body.push(line.trim());
    if (/^[\s#]|^$/.test(line)) continue;
    const head = readAssignment(line, file) ? undefined : header.exec(line);
    current = head ? recipeOf(head[2] ?? "", head.groups?.rest ?? "", attributes) : undefined;
    if (current && !FOR_OTHER_SYSTEMS.test(attributes)) file.recipes.set(head?.[1] ?? "", current);
    attributes = line.startsWith("[") ? attributes + line : "";
  }
}

/** Reads a justfile and those that it imports. */
export function readJustfile(path: string, known: Knowledge): Justfile {
  const file: Justfile = {
    recipes: new Map(),
    variables: new Map(),
    exported: new Set(),
    settings: new Map(),
    aliases: new Map(),
    modules: new Map(),
  };
  const paths = new Set([path]);
  for (const each of paths) {
    const text = readRecipes(each, known) ?? "";
    readText(text, file);
    for (const [, imported = ""] of text.matchAll(/^import\?? +["'](.+)["']/gm))
      paths.add(normalise(from(parentOf(each), imported)));
    for (const [, name = "", given] of text.matchAll(/^mod\?? +([\w-]+)(?: +["'](.+)["'])?/gm))
      file.modules.set(name, normalise(from(parentOf(each), given ?? name)));
  }
  return file;
}

/** Evaluates strings, names and calls joined by `+` or `/`. Anything else is unknown. */
export function evaluateJust(
  expression: string,
  valueOfName: (name: string) => string,
  call: (name: string, args: string[]) => string,
): string {
  const term = /\s*(?:"((?:\\.|[^"\\])*)"|'([^']*)'|(\w+)\(([^()]*)\)|([\w-]+))\s*([+/]|#.*|$)/y;
  let result = "";
  for (let match = term.exec(expression); match; match = term.exec(expression)) {
    const [, cooked, raw, callee, args = "", name = "", joint = ""] = match;
    const given = () =>
      args
        .split(",")
        .filter((arg) => arg.trim())
        .map((arg) => evaluateJust(arg, valueOfName, call));
    result += cooked?.replace(/\\(["\\])/g, "$1") ?? raw ?? (callee ? call(callee, given()) : valueOfName(name));
    if (joint === "/") result += "/";
    else if (joint !== "+") return result;
  }
  return UNREADABLE;
}
