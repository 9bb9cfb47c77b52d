import { from } from "../../base/paths.ts";
import { program } from "../../model/program.ts";
import type { Call } from "../../syntax/command.ts";
import type { Knowledge } from "../../syntax/shell/frame.ts";
import type { Launch } from "../../syntax/shell/launch.ts";
import { textsOf } from "../../syntax/shell/word.ts";
import { scriptOrStdin } from "../code-sources.ts";
import { ANY_ENVIRONMENT, taskRunner } from "../languages/tasks.ts";
import { expandMake } from "./make-values.ts";
import { Makefile } from "./makefile.ts";
import { namesAndSettings, type Recipe, type RecipeSite, readingRecipes, recipeSite } from "./recipe.ts";

const DEFAULT_FILES = ["GNUmakefile", "makefile", "Makefile"];
const MOST_TARGETS = 200;

/** The recipes that make would run for some goals, prerequisites first. */
function recipesFor(
  goals: readonly string[],
  makefile: Makefile,
  name: string,
  { disk, folder }: RecipeSite,
): Recipe[] {
  const wordsOf = (lists: readonly string[] = []) =>
    expandMake(lists.join(" "), makefile)
      .split(/[\s|]+/)
      .filter(Boolean);
  const phony = new Set(wordsOf(makefile.rules.get(".PHONY")?.prerequisites));
  const exportsAll = makefile.exported.has("*") || makefile.rules.has(".EXPORT_ALL_VARIABLES");
  const exported = exportsAll ? makefile.names : makefile.exported;
  const visited = new Set<string>();

  function visit(target: string, inherited: ReadonlyMap<string, string>, isGoal: boolean): Recipe[] {
    const rule = makefile.rules.get(target);
    // A prerequisite such as `main.o` is one of many steps of a build, and remakes only itself.
    const isBuildStep = !isGoal && !phony.has(target) && /\w\.\w{1,5}$/.test(target);
    if (!rule || isBuildStep || visited.has(target) || visited.size >= MOST_TARGETS) return [];
    visited.add(target);
    const prerequisites = wordsOf(rule.prerequisites);
    const own = new Map([...inherited, ...rule.variables]);
    const before = prerequisites.flatMap((each) => visit(each, own, false));

    const automatic = new Map([
      ["@", target],
      ["<", prerequisites[0] ?? ""],
      ["^", prerequisites.join(" ")],
    ]);
    const textOf = (variable: string) => automatic.get(variable) ?? own.get(variable) ?? makefile.textOf(variable);
    const values = { known: makefile.known, missing: makefile.missing, textOf };
    const variables = new Map([...exported].map((variable) => [variable, expandMake(`$(${variable})`, values)]));
    const mayBeUpToDate =
      !phony.has(target) &&
      disk.kindOf(from(folder, target)) !== undefined &&
      !prerequisites.some((each) => phony.has(each) || each === "FORCE");
    const steps = rule.recipe.map(({ text, isCertain }): Recipe => {
      const commands = expandMake(text, values)
        .split(/(?<!\\)\n/)
        .map((line) => line.replace(/^[\s@+-]+/, ""));
      return {
        name: `${name}'s "${target}"`,
        commands,
        folder,
        variables,
        reach: isCertain && !mayBeUpToDate ? "certain" : "optional",
      };
    });
    const [first] = steps;
    const inOneShell = first &&
      makefile.rules.has(".ONESHELL") && { ...first, commands: [steps.flatMap(({ commands }) => commands).join("\n")] };
    return [...before, ...(inOneShell ? [inOneShell] : steps)];
  }
  return goals.flatMap((goal) => visit(goal, new Map(), true));
}

function startedByMake({ flags, operands, invocation }: Call, known: Knowledge): Launch[] {
  const site = recipeSite(invocation, known, flags.values("directory"));
  if (!site || flags.has("dry-run", "question", "touch", "version", "help")) return [];
  const given = flags.values("file").map(({ marked }) => marked);
  const [name] = given.length > 0 ? given : DEFAULT_FILES.filter((file) => site.disk.kindOf(from(site.folder, file)));
  if (!name) return [];

  // `-j` may take the number that follows it.
  const { names, settings } = namesAndSettings(operands.filter(({ text }) => !/^\d+$/.test(text)));
  for (const [variable, { marked }] of invocation.assignments)
    if (!settings.has(variable)) settings.set(variable, marked);
  const makefile = new Makefile(site.folder, settings, known);
  return readingRecipes(invocation, known, () => {
    for (const file of [name, ...given.slice(1)]) makefile.read(file);
    for (const variable of settings.keys()) makefile.exported.add(variable);
    const usual = expandMake(makefile.textOf(".DEFAULT_GOAL") ?? makefile.firstTarget ?? "", makefile);
    return recipesFor(names.length > 0 ? textsOf(names) : [usual], makefile, name, site);
  });
}

export default program({
  names: ["make", "gmake"],
  options:
    "f|file|makefile= C|directory= I|include-dir= o|old-file= W|what-if= n|dry-run|just-print|recon q|question t|touch v|version h|help",
  ...taskRunner(ANY_ENVIRONMENT, "--dry-run|--question"),
  launches: startedByMake,
  runs: ({ flags }) => flags.values("file").flatMap((file) => scriptOrStdin("other", [file])),
});
