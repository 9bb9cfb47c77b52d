import { checkDepth } from "../../base/limits.ts";
import { UNREADABLE } from "../../base/markers.ts";
import { basename, from, parentOf, resolvePath } from "../../base/paths.ts";
import { mayBeSecret } from "../../base/secrets/settings.ts";
import { namesShell } from "../../base/shells.ts";
import { program } from "../../model/program.ts";
import { LEADING } from "../../syntax/options.ts";
import type { Knowledge } from "../../syntax/shell/frame.ts";
import { literal } from "../../syntax/shell/word.ts";
import { ANY_ENVIRONMENT, taskRunner } from "../languages/tasks.ts";
import { evaluateJust, type Justfile, readJustfile } from "./justfile.ts";
import { findUpwards, namesAndSettings, type Recipe, readingRecipes, recipeSite } from "./recipe.ts";

const FILE_NAMES = ["justfile", "Justfile", ".justfile", "JUSTFILE"];
const RUN_NOTHING = [
  "dry-run",
  "list",
  "show",
  "summary",
  "dump",
  "evaluate",
  "fmt",
  "edit",
  "choose",
  "version",
  "help",
];

/** Each recipe that the words name, with the words that it takes as arguments. */
function callsIn(words: readonly string[], file: Justfile): string[][] {
  if (words.length === 0) {
    const names = [...file.recipes.keys()];
    const name = names.find((each) => /\bdefault\b/.test(file.recipes.get(each)?.attributes ?? "")) ?? names[0];
    return name ? [[name]] : [];
  }
  const calls: string[][] = [];
  for (const rest = [...words]; rest.length > 0; ) {
    const typed = rest.shift() ?? "";
    const name = file.aliases.get(typed) ?? typed;
    const { parameters = [] } = file.recipes.get(name) ?? {};
    const takesAll = /^[*+]/.test(parameters.at(-1)?.name ?? "");
    calls.push([name, ...rest.splice(0, takesAll ? rest.length : parameters.length)]);
  }
  return calls;
}

/** A recipe is one script if it says so. Otherwise each of its lines gets a shell of its own. */
function commandsIn(text: string, attributes: string): string[] {
  if (namesShell(text) || /\bscript\b/.test(attributes)) return [text];
  return text.startsWith("#!") ? [] : text.split(/(?<!\\)\n/).map((line) => line.replace(/^[@-]+/, ""));
}

function recipesFor(
  calls: readonly string[][],
  file: Justfile,
  path: string,
  settings: ReadonlyMap<string, string>,
  known: Knowledge,
): Recipe[] {
  const folder = parentOf(path);
  function builtIn(name: string, [first = "", second]: string[]): string {
    if (name.startsWith("justfile_dir")) return folder;
    if (name.startsWith("home_dir") || (name.startsWith("env") && first === "HOME")) return known.home;
    return (name.startsWith("env") && (known.inherited(first) ?? second)) || UNREADABLE;
  }
  function evaluate(expression: string, own: ReadonlyMap<string, string>, depth = 0): string {
    checkDepth(depth);
    known.budget.spendWords(1);
    const valueOfName = (name: string) => {
      const value =
        own.get(name) ?? settings.get(name) ?? evaluate(file.variables.get(name) ?? "", new Map(), depth + 1);
      return mayBeSecret(name, value) ? UNREADABLE : value;
    };
    return evaluateJust(expression, valueOfName, builtIn);
  }

  const visited = new Set<string>();
  function visit([name = "", ...args]: readonly string[]): Recipe[] {
    const recipe = file.recipes.get(name);
    if (!recipe || visited.has([name, ...args].join(" "))) return [];
    checkDepth(visited.add([name, ...args].join(" ")).size / 4);
    const own = new Map<string, string>();
    for (const [at, { name: parameter, fallback = "''" }] of recipe.parameters.entries()) {
      const given = /^[*+]/.test(parameter) && args.length > at ? args.slice(at).join(" ") : args[at];
      own.set(parameter.replace(/^[*+]/, ""), given ?? evaluate(fallback, own));
    }
    const others = recipe.dependencies.flatMap(([other = "", ...given]) =>
      visit([other, ...given.map((arg) => evaluate(arg, own))]),
    );
    const text = recipe.body.join("\n").replace(/\{\{(.{1,500}?)\}\}/g, (_, expression) => evaluate(expression, own));
    const commands = commandsIn(text, recipe.attributes);
    const exported = file.settings.get("export") === "true" ? file.variables.keys() : file.exported;
    const variables = new Map([
      ...[...exported].map((variable) => [variable, evaluate(variable, own)] as const),
      ...own,
    ]);
    const workFolder =
      /working-directory[(:] *(["'][^"']+["'])/.exec(recipe.attributes)?.[1] ??
      file.settings.get("working-directory") ??
      "'.'";
    const within = { name: `${basename(path)}'s "${name}"`, folder: from(folder, evaluate(workFolder, own)) };
    return [...others, { ...within, commands, variables, args: args.map(literal) }];
  }
  return calls.flatMap(visit);
}

export default program({
  names: ["just"],
  options:
    "f|justfile= d|working-directory= s|show= shell= shell-arg= dotenv-path= dotenv-filename= color= n|dry-run l|list V|version h|help",
  style: LEADING,
  ...taskRunner(ANY_ENVIRONMENT, "--dry-run|--show|--list"),
  launches({ flags, operands, invocation }, known) {
    const site = recipeSite(invocation, known);
    if (!site || flags.has(...RUN_NOTHING)) return [];
    const given = flags.value("justfile");
    const path = given ? resolvePath(given.marked, site.folder) : findUpwards(site.disk, site.folder, FILE_NAMES);
    if (!path) return [];
    const firstName = operands.findIndex(({ text }) => !/^[\w-]+=/.test(text));
    const { settings } = namesAndSettings(firstName < 0 ? operands : operands.slice(0, firstName));
    return readingRecipes(invocation, known, () => {
      const file = readJustfile(path, site.disk);
      const words = firstName < 0 ? [] : operands.slice(firstName).map(({ marked }) => marked);
      return recipesFor(callsIn(words, file), file, path, settings, known);
    });
  },
});
