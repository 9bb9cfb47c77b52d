import type { DiskView } from "../../base/disk.ts";
import type { Budget } from "../../base/limits.ts";
import { UNREADABLE } from "../../base/markers.ts";
import { remembered } from "../../base/memory.ts";
import { basename, from, normalise, parentOf, resolvePath } from "../../base/paths.ts";
import { mayBeSecret } from "../../base/secrets/settings.ts";
import { program } from "../../model/program.ts";
import { withArguments } from "../../syntax/shell/launch.ts";
import { textsOf } from "../../syntax/shell/word.ts";
import { ANY_ENVIRONMENT, taskRunner } from "../languages/tasks.ts";
import { findUpwards, namesAndSettings, type Recipe, readingRecipes, recipeSite } from "./recipe.ts";

export const TASK_RUNNERS = ["task", "go-task"];

const FILE_NAMES = ["Taskfile", "taskfile", "Taskfile.dist", "taskfile.dist"].flatMap((name) => [
  `${name}.yml`,
  `${name}.yaml`,
]);
const MOST_TASKS = 200;

type YamlMap = Readonly<Record<string, unknown>>;
type Values = ReadonlyMap<string, string>;

const tableIn = (value: unknown): YamlMap => (typeof value === "object" && value !== null ? (value as YamlMap) : {});
const listIn = (value: unknown): readonly unknown[] => (value === undefined ? [] : [value].flat());

/** Fills in `{{.NAME}}` and `{{.NAME | default "text"}}`. Any other template is unknown. */
const fill = (text: unknown, values: Values): string =>
  String(text).replace(/\{\{(.{1,500}?)\}\}/g, (_, template: string) => {
    const [, name = "", fallback] = /^-?\s*\.(\w+)\s*(?:\|\s*default "([^"]*)"\s*)?-?$/.exec(template) ?? [];
    return values.get(name) ?? fallback ?? UNREADABLE;
  });

/** Adds declared variables. Their templates are filled from `scope`, or else from the values so far. */
function withValues(values: Values, declared: unknown, scope?: Values): Map<string, string> {
  const result = new Map(values);
  for (const [name, value] of Object.entries(tableIn(declared))) {
    const isHidden = typeof value === "object" || mayBeSecret(name, String(value));
    result.set(name, isHidden ? UNREADABLE : fill(value, scope ?? result));
  }
  return result;
}

function recipesFor(
  names: readonly string[],
  rootFile: string,
  given: Values,
  disk: DiskView,
  budget: Budget,
): Recipe[] {
  const load = remembered((path) => tableIn(disk.parseYaml?.(disk.read(path) ?? "")));
  let count = 0;

  function visit(name: string, path: string, folder: string, passed: Values): Recipe[] {
    if (++count > MOST_TASKS) return [];
    const file = load(path);
    const tasks = tableIn(file.tasks);
    const found = tasks[name] ?? Object.values(tasks).find((each) => listIn(tableIn(each).aliases).includes(name));
    if (found === undefined) return visitIncluded(name, path, folder, passed);

    const task = typeof found === "string" || Array.isArray(found) ? { cmds: found } : tableIn(found);
    const builtIn = new Map([["ROOT_DIR", parentOf(rootFile)], ["TASKFILE_DIR", parentOf(path)], ...passed]);
    const values = withValues(new Map([...withValues(withValues(builtIn, file.env), file.vars), ...passed]), task.vars);
    const variables = withValues(values, task.env);
    // Such a task is skipped when it is up to date.
    const reach = task.status || task.sources ? "optional" : "certain";
    const own = {
      name: `${basename(path)}'s "${name}"`,
      folder: from(folder, fill(task.dir ?? ".", values)),
      variables,
      reach,
    } as const;
    const call = (step: unknown) => {
      const { task: called = step, vars } = tableIn(step);
      return visit(String(called), path, folder, withValues(passed, vars, values));
    };
    const run = (step: unknown): Recipe[] => {
      const { task: called, cmd = typeof step === "string" ? step : undefined, defer } = tableIn(step);
      if (defer) return run(defer);
      budget.spendWords(1);
      if (called) return call(step);
      return typeof cmd === "string" ? [{ ...own, commands: [fill(cmd, values)] }] : [];
    };
    return [...listIn(task.deps).flatMap(call), ...listIn(task.cmds ?? task.cmd).flatMap(run)];
  }

  /** `db:reset` may be the task `reset` of the file included as `db`. */
  function visitIncluded(name: string, path: string, folder: string, passed: Values): Recipe[] {
    const [prefix = "", ...rest] = name.split(":");
    const include = tableIn(load(path).includes)[prefix];
    const { taskfile = include, dir = "." } = tableIn(include);
    if (typeof taskfile !== "string") return [];
    const named = normalise(from(parentOf(path), taskfile));
    const inner = [named, ...FILE_NAMES.map((each) => from(named, each))].find((each) => disk.kindOf(each) === "file");
    return inner ? visit(rest.join(":") || "default", inner, from(folder, String(dir)), passed) : [];
  }
  return names.flatMap((name) => visit(name, rootFile, parentOf(rootFile), given));
}

export default program({
  names: TASK_RUNNERS,
  options: "t|taskfile= d|dir= o|output= C|concurrency= I|interval= n|dry l|list a|list-all h|help",
  ...taskRunner(ANY_ENVIRONMENT, "--dry|--summary|--list|--status"),
  launches({ flags, operands, afterDashes = [], invocation }, known) {
    const site = recipeSite(invocation, known, flags.values("dir"));
    if (!site || flags.has("dry", "list", "list-all", "summary", "status", "version", "help")) return [];
    const given = flags.value("taskfile");
    const path = given ? resolvePath(given.marked, site.folder) : findUpwards(site.disk, site.folder, FILE_NAMES);
    const { names, settings } = namesAndSettings(operands.slice(0, operands.length - afterDashes.length));
    settings
      .set("CLI_ARGS", withArguments("", afterDashes))
      .set("HOME", known.home)
      .set("USER_WORKING_DIR", site.folder);
    const tasks = names.length > 0 ? textsOf(names) : ["default"];
    return path
      ? readingRecipes(invocation, known, () => recipesFor(tasks, path, settings, site.disk, known.budget))
      : [];
  },
});
