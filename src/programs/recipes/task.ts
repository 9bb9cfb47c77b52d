import { UNREADABLE } from "../../base/markers.ts";
import { remembered } from "../../base/memory.ts";
import { basename, from, normalise, parentOf } from "../../base/paths.ts";
import { mayBeSecret } from "../../base/secrets/settings.ts";
import { program } from "../../model/program.ts";
import type { Knowledge } from "../../syntax/shell/frame.ts";
import { withArguments } from "../../syntax/shell/launch.ts";
import { literal, textsOf } from "../../syntax/shell/word.ts";
import { ANY_ENVIRONMENT, taskRunner } from "../languages/tasks.ts";
import {
  fillTemplates,
  findUpwards,
  namesAndSettings,
  type Recipe,
  readingRecipes,
  readRecipes,
  recipeSite,
} from "./recipe.ts";

const FILE_NAMES = ["Taskfile", "taskfile", "Taskfile.dist", "taskfile.dist"].flatMap((name) => [
  `${name}.yml`,
  `${name}.yaml`,
]);

type YamlMap = Readonly<Record<string, unknown>>;
type Values = ReadonlyMap<string, string>;

const tableIn = (value: unknown): YamlMap => (typeof value === "object" && value !== null ? (value as YamlMap) : {});
const listIn = (value: unknown): readonly unknown[] => (value === undefined ? [] : [value].flat());

/** Only a plain value is made into text: with aliases, a short list can stand for billions of items. */
const textIn = (value: unknown): string => (typeof value === "object" ? UNREADABLE : String(value));

/** The file itself, or the Taskfile in a folder. */
const taskfileAt = (path: string, { disk }: Knowledge) =>
  [path, ...FILE_NAMES.map((each) => from(path, each))].find((each) => disk?.kindOf(each) === "file");

/** A dry run leaves out a task's commands, but still runs those of its variables, `status` and `preconditions`. */
function recipesFor(
  names: readonly string[],
  rootFile: string,
  given: Values,
  known: Knowledge,
  isDryRun: boolean,
): Recipe[] {
  const load = remembered((path) => tableIn(known.disk?.parseYaml?.(readRecipes(path, known) ?? "")));
  const visited = new Set<string>();

  /** Fills in `{{.NAME}}` and `{{.NAME | default "text"}}`. Any other template is unknown. */
  const fill = (text: unknown, values: Values): string =>
    fillTemplates(textIn(text), known, (template) => {
      const [, name = "", fallback] = /^-?\s*\.(\w+)\s*(?:\|\s*default "([^"]*)"\s*)?-?$/.exec(template) ?? [];
      return values.get(name) ?? fallback ?? UNREADABLE;
    });

  /** Adds declared variables. Their templates are filled from `scope`, or else from the values so far. */
  function withValues(values: Values, declared: unknown, scope?: Values): Map<string, string> {
    const result = new Map(values);
    for (const [name, value] of Object.entries(tableIn(declared)))
      result.set(name, mayBeSecret(name, textIn(value)) ? UNREADABLE : fill(value, scope ?? result));
    known.budget.spendText(result.size);
    return result;
  }

  function visit(name: string, path: string, folder: string, passed: Values): Recipe[] {
    const key = JSON.stringify([name, path, ...passed]);
    known.budget.spendText(key.length);
    if (visited.has(key)) return [];
    visited.add(key);
    known.budget.spendCommand();
    const file = load(path);
    const tasks = tableIn(file.tasks);
    const found = tasks[name] ?? Object.values(tasks).find((each) => listIn(tableIn(each).aliases).includes(name));
    if (found === undefined) return visitIncluded(name, path, folder, passed);

    const task = typeof found === "string" || Array.isArray(found) ? { cmds: found } : tableIn(found);
    const builtIn = new Map([["ROOT_DIR", parentOf(rootFile)], ["TASKFILE_DIR", parentOf(path)], ...passed]);
    const values = withValues(new Map([...withValues(withValues(builtIn, file.env), file.vars), ...passed]), task.vars);
    const own = {
      name: `${basename(path)}'s "${name}"`,
      folder: from(folder, fill(task.dir ?? ".", values)),
      variables: withValues(values, task.env),
    };
    // Such a task is skipped when it is up to date.
    const reach = task.status || task.sources ? "optional" : "certain";
    const call = (step: unknown) => {
      const { task: called = step, vars } = tableIn(step);
      return visit(fill(called, values), path, folder, withValues(passed, vars, values));
    };
    const run = (step: unknown): Recipe[] => {
      const { task: called, cmd = typeof step === "string" ? step : undefined, defer } = tableIn(step);
      known.budget.spendWords(1);
      if (defer) return run(defer);
      if (called) return call(step);
      return typeof cmd === "string" && !isDryRun ? [{ ...own, reach, commands: [fill(cmd, values)] }] : [];
    };
    const computed = [file.vars, task.vars].flatMap((vars) =>
      Object.values(tableIn(vars)).map((each) => tableIn(each).sh),
    );
    const tests = [...listIn(task.status), ...listIn(task.preconditions)].map((each) => tableIn(each).sh ?? each);
    const checks = [...computed, ...tests].flatMap((each) => (typeof each === "string" ? fill(each, values) : []));
    return [
      { ...own, commands: checks },
      ...listIn(task.deps).flatMap(call),
      ...listIn(task.cmds ?? task.cmd).flatMap(run),
    ];
  }

  /** `db:reset` may be the task `reset` of the file included as `db`. A flattened file's tasks have no prefix. */
  function visitIncluded(name: string, path: string, folder: string, passed: Values): Recipe[] {
    const [prefix = "", ...rest] = name.split(":");
    return Object.entries(tableIn(load(path).includes)).flatMap(([namespace, include]) => {
      const { taskfile = include, dir = ".", flatten, aliases } = tableIn(include);
      const isNamed = namespace === prefix || listIn(aliases).includes(prefix);
      const inner =
        (isNamed || flatten === true) && taskfileAt(normalise(from(parentOf(path), textIn(taskfile))), known);
      return inner ? visit(flatten ? name : rest.join(":") || "default", inner, from(folder, textIn(dir)), passed) : [];
    });
  }
  return names.flatMap((name) => visit(name, rootFile, parentOf(rootFile), given));
}

export default program({
  names: ["task", "go-task"],
  options: `t|taskfile= d|dir= o|output= C|concurrency= I|interval= n|dry l|list a|list-all h|help g|global p|parallel w|watch
    summary status -cfsvxy`,
  ...taskRunner(ANY_ENVIRONMENT, "--dry|--summary|--list|--status"),
  launches({ flags, operands, afterDashes = [], invocation }, known) {
    const site = recipeSite(invocation, known, flags.has("global") ? [literal(known.home)] : flags.values("dir"));
    if (!site || flags.has("list", "list-all", "summary", "version", "help")) return [];
    const given = flags.value("taskfile");
    const path = given
      ? taskfileAt(from(site.folder, given.marked), known)
      : findUpwards(site.disk, site.folder, FILE_NAMES);
    if (!path) return [];
    const { names, settings } = namesAndSettings(operands.slice(0, operands.length - afterDashes.length));
    settings
      .set("CLI_ARGS", withArguments("", afterDashes))
      .set("HOME", known.home)
      .set("USER_WORKING_DIR", site.folder);
    const tasks = names.length > 0 ? textsOf(names) : ["default"];
    return readingRecipes(invocation, known, () =>
      recipesFor(tasks, path, settings, known, flags.has("dry", "status")),
    );
  },
});
