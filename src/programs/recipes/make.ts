import { from } from "../../base/paths.ts";
import { program } from "../../model/program.ts";
import type { Call } from "../../syntax/command.ts";
import type { Knowledge } from "../../syntax/shell/frame.ts";
import type { Launch } from "../../syntax/shell/launch.ts";
import { textsOf } from "../../syntax/shell/word.ts";
import { scriptOrStdin } from "../code-sources.ts";
import { ANY_ENVIRONMENT, taskRunner } from "../languages/tasks.ts";
import { expandMake, type MakeValues, stemOf, withValues, wordsIn } from "./make-values.ts";
import { Makefile } from "./makefile.ts";
import { namesAndSettings, type Recipe, type RecipeSite, readingRecipes, recipeSite } from "./recipe.ts";

const DEFAULT_FILES = ["GNUmakefile", "makefile", "Makefile"];

/** A prerequisite such as `main.o` is one of many steps of a build, and remakes only itself. */
const BUILT_FILE = /\w\.\w{1,5}$/;

/** The commands in one line of a recipe. A dry run still runs those that start with `+` or name `$(MAKE)`. */
function commandsIn(text: string, values: MakeValues, isDryRun: boolean): string[] {
  const lines = expandMake(text, values).split(/(?<!\\)\n/);
  const isAlwaysRun = (line: string) => /\$[({]MAKE[)}]/.test(text) || /^[\s@-]*\+/.test(line);
  return lines.filter((line) => !isDryRun || isAlwaysRun(line)).map((line) => line.replace(/^[\s@+-]+/, ""));
}

/** The recipes that make would run for some goals, prerequisites first. */
function recipesFor(
  goals: readonly string[],
  makefile: Makefile,
  name: string,
  site: RecipeSite,
  isDryRun: boolean,
): Recipe[] {
  const { rules } = makefile;
  const wordsOf = (lists: readonly string[] = []) =>
    wordsIn(expandMake(lists.join(" "), makefile).replaceAll("|", " "));
  const phony = new Set(wordsOf(rules.get(".PHONY")?.prerequisites));
  const patterns = [...rules.keys()].filter((target) => target.includes("%") && rules.get(target)?.recipe.length);
  const exportsAll = makefile.exported.has("*") || rules.has(".EXPORT_ALL_VARIABLES");
  const exported = (names: Iterable<string>, values: MakeValues) =>
    [...names]
      .filter((each) => exportsAll || makefile.exported.has(each))
      .map((each) => [each, expandMake(`$(${each})`, values)] as const);
  const environment = new Map(exported([...makefile.names, ...makefile.exported], makefile));
  const visited = new Set<string>();
  const recipes: Recipe[] = [];

  /** Of the patterns such as `deploy-%` that fit a target, the one with the shortest stem. */
  function patternFor(target: string) {
    makefile.known.budget.spendText(patterns.length);
    const fitting = patterns.map((pattern) => ({ rule: rules.get(pattern), stem: stemOf(pattern, target) ?? "" }));
    return fitting.filter(({ stem }) => stem).sort((a, b) => a.stem.length - b.stem.length)[0];
  }

  function visit(target: string, inherited: ReadonlyMap<string, string>, isGoal: boolean): void {
    if (visited.has(target)) return;
    visited.add(target);
    const exists = () => site.disk.kindOf(from(site.folder, target)) !== undefined;
    const isBuildStep = !isGoal && !phony.has(target) && BUILT_FILE.test(target);
    const named = rules.get(target);
    const needsPattern = !named?.recipe.length && !isBuildStep && !phony.has(target) && (isGoal || !exists());
    const { rule = named, stem = "" } = (needsPattern && patternFor(target)) || {};
    if (!rule) return;
    const byPattern = rule === named ? [] : wordsOf(rule.prerequisites).map((each) => each.replace("%", () => stem));
    const prerequisites = [...byPattern, ...wordsOf(named?.prerequisites)];
    const own = named?.variables.size ? new Map([...inherited, ...named.variables]) : inherited;
    // A pattern may fit its own prerequisite, without end.
    for (const each of prerequisites) if (rule === named || rules.has(each)) visit(each, own, false);
    const isLinked = !isGoal && !phony.has(target) && prerequisites.some((each) => each.endsWith(".o"));
    if (isBuildStep || isLinked) return;

    const automatic = { "@": target, "*": stem, "<": prerequisites[0] ?? "", "^": prerequisites.join(" ") };
    const values = withValues(makefile, new Map([...own, ...Object.entries(automatic)]));
    const mayBeUpToDate =
      !phony.has(target) && exists() && !prerequisites.some((each) => phony.has(each) || each === "FORCE");
    const variables = own.size > 0 ? new Map([...environment, ...exported(own.keys(), values)]) : environment;
    const steps = rule.recipe.map(
      ({ text, isCertain }): Recipe => ({
        name: `${name}'s "${target}"`,
        commands: commandsIn(text, values, isDryRun),
        folder: site.folder,
        variables,
        reach: isCertain && !mayBeUpToDate ? "certain" : "optional",
      }),
    );
    const [first] = steps;
    if (first && rules.has(".ONESHELL"))
      recipes.push({ ...first, commands: [steps.flatMap(({ commands }) => commands).join("\n")] });
    else for (const step of steps) recipes.push(step);
  }
  for (const goal of goals) visit(goal, new Map(), true);
  return [{ name, commands: [...makefile.shellCommands], folder: site.folder }, ...recipes];
}

function startedByMake({ flags, operands, invocation }: Call, known: Knowledge): Launch[] {
  const site = recipeSite(invocation, known, flags.values("directory"));
  if (!site || flags.has("version", "help")) return [];
  const given = flags.values("file").map(({ marked }) => marked);
  const files =
    given.length > 0 ? given : DEFAULT_FILES.filter((file) => site.disk.kindOf(from(site.folder, file))).slice(0, 1);

  // `-j` may take the number that follows it.
  const { names, settings } = namesAndSettings(operands.filter(({ text }) => !/^\d+$/.test(text)));
  for (const [variable, { marked }] of invocation.assignments)
    if (!settings.has(variable)) settings.set(variable, marked);
  const makefile = new Makefile(site.folder, settings, known);
  for (const variable of settings.keys()) makefile.exported.add(variable);
  const isDryRun = flags.has("dry-run", "question", "touch");
  if (isDryRun) settings.set("MAKE", "make -n");
  return readingRecipes(invocation, known, () => {
    for (const { marked } of flags.values("eval")) makefile.readText(marked);
    for (const file of files) makefile.read(file);
    const usual = expandMake(makefile.textOf(".DEFAULT_GOAL") ?? makefile.firstTarget ?? "", makefile).trim();
    return recipesFor(names.length > 0 ? textsOf(names) : [usual], makefile, files[0] ?? "--eval", site, isDryRun);
  });
}

export default program({
  names: ["make", "gmake"],
  options: `f|file|makefile= C|directory= I|include-dir= o|old-file= W|what-if= E|eval= n|dry-run|just-print|recon q|question
    t|touch v|version h|help j|jobs=? l|load-average=? O|output-sync=? k|keep-going B|always-make i|ignore-errors trace -bdeprRsSw`,
  ...taskRunner(ANY_ENVIRONMENT, "--dry-run|--question"),
  launches: startedByMake,
  runs: ({ flags }) => flags.values("file").flatMap((file) => scriptOrStdin("other", [file])),
});
