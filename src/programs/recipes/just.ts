import { UNREADABLE } from "../../base/markers.ts";
import { basename, from, parentOf, resolvePath } from "../../base/paths.ts";
import { mayBeSecret } from "../../base/secrets/settings.ts";
import { namesShell } from "../../base/shells.ts";
import { program } from "../../model/program.ts";
import { LEADING, parseOptions } from "../../syntax/options.ts";
import type { Knowledge } from "../../syntax/shell/frame.ts";
import { asCommand, asScript } from "../../syntax/shell/launch.ts";
import { literal, type Word } from "../../syntax/shell/word.ts";
import { ANY_ENVIRONMENT, taskRunner } from "../languages/tasks.ts";
import { evaluateJust, type Justfile, readJustfile } from "./justfile.ts";
import { fillTemplates, findUpwards, namesAndSettings, type Recipe, readingRecipes, recipeSite } from "./recipe.ts";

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
  return text.startsWith("#!") ? [] : text.split("\n").map((line) => line.replace(/^[@-]+/, ""));
}

function recipesFor(
  words: readonly string[],
  path: string,
  settings: ReadonlyMap<string, string>,
  known: Knowledge,
): Recipe[] {
  const file = readJustfile(path, known);
  // `just db reset` and `just db::reset` name a recipe of a module.
  const [head = "", ...inner] = words[0]?.split("::") ?? [];
  const module = file.modules.get(head);
  if (module) {
    const candidates = [module, `${module}.just`, ...["mod.just", ...FILE_NAMES].map((name) => from(module, name))];
    const found = candidates.find((each) => known.disk?.kindOf(each) === "file");
    return found ? recipesFor([...inner, ...words.slice(1)], found, settings, known) : [];
  }

  const folder = parentOf(path);
  function builtIn(name: string, [first = "", second]: string[]): string {
    if (name.startsWith("justfile_dir")) return folder;
    if (name.startsWith("home_dir") || (name.startsWith("env") && first === "HOME")) return known.home;
    return (name.startsWith("env") && (known.inherited(first) ?? second)) || UNREADABLE;
  }
  function evaluate(expression: string, own: ReadonlyMap<string, string>): string {
    known.budget.spendText(expression.length + 16);
    const valueOfName = (name: string) => {
      const value = own.get(name) ?? settings.get(name) ?? evaluate(file.variables.get(name) ?? "", new Map());
      known.budget.spendText(value.length);
      return mayBeSecret(name, value) ? UNREADABLE : value;
    };
    return evaluateJust(expression, valueOfName, builtIn);
  }

  const visited = new Set<string>();
  function visit([name = "", ...args]: readonly string[]): Recipe[] {
    const recipe = file.recipes.get(name);
    const call = [name, ...args].join(" ");
    if (!recipe || visited.has(call)) return [];
    visited.add(call);
    known.budget.spendCommand();
    const own = new Map<string, string>();
    for (const [at, { name: parameter, fallback = "''" }] of recipe.parameters.entries()) {
      const given = /^[*+]/.test(parameter) && args.length > at ? args.slice(at).join(" ") : args[at];
      own.set(parameter.replace(/^[*+]/, ""), given ?? evaluate(fallback, own));
    }
    const others = recipe.dependencies.flatMap(([other = "", ...given]) =>
      visit([other, ...given.map((arg) => evaluate(arg, own))]),
    );
    const text = fillTemplates(recipe.body.join("\n"), known, (expression) => evaluate(expression, own));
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
  return callsIn(words, file).flatMap(visit);
}

const OPTIONS = `f|justfile= d|working-directory= s|show= shell= shell-arg= E|dotenv-path= dotenv-filename= color= n|dry-run l|list
  V|version h|help c|command shell-command g|global-justfile e|edit v|verbose u|unsorted unstable explain one timestamp`;

/** `--set NAME VALUE` takes two words, and means the same as `NAME=VALUE`. */
function readArguments(args: readonly Word[]) {
  const isSet = (at: number) => args[at]?.text === "--set";
  const rest = args.filter((_, at) => !isSet(at) && !isSet(at - 1) && !isSet(at - 2));
  const { flags, operands } = parseOptions(rest, OPTIONS, LEADING);
  const firstName = operands.findIndex(({ text }) => !/^[\w-]+=/.test(text));
  const words = firstName < 0 ? [] : operands.slice(firstName);
  const { settings } = namesAndSettings(operands.slice(0, operands.length - words.length));
  for (const [at, { text }] of args.entries()) if (isSet(at - 1)) settings.set(text, args[at + 1]?.marked ?? "");
  return { flags, settings, words };
}

export default program({
  names: ["just"],
  options: OPTIONS,
  style: LEADING,
  ...taskRunner(ANY_ENVIRONMENT, "--dry-run|--show|--list"),
  launches({ invocation }, known) {
    const { flags, settings, words } = readArguments(invocation.args);
    if (flags.has(...RUN_NOTHING)) return [];
    const site = recipeSite(invocation, known);
    const given = flags.has("global-justfile")
      ? `${known.home}/.config/just/justfile`
      : flags.value("justfile")?.marked;
    const path = site && (given ? resolvePath(given, site.folder) : findUpwards(site.disk, site.folder, FILE_NAMES));
    const cwd = path ? literal(parentOf(path)) : undefined;
    if (flags.has("command")) return (flags.has("shell-command") ? asScript : asCommand)(words, { cwd });
    const marked = words.map((word) => word.marked);
    return path ? readingRecipes(invocation, known, () => recipesFor(marked, path, settings, known)) : [];
  },
});
