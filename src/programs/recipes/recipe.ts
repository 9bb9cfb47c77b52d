import type { DiskView } from "../../base/disk.ts";
import { foldersUpFrom, from, resolvePath } from "../../base/paths.ts";
import type { Knowledge } from "../../syntax/shell/frame.ts";
import type { Certainty, Invocation } from "../../syntax/shell/invocation.ts";
import { type Launch, scriptStartedBy } from "../../syntax/shell/launch.ts";
import { literal, type Word } from "../../syntax/shell/word.ts";

/** The nearest file of one of these names, in a folder or above it. */
export function findUpwards(disk: DiskView, folder: string, names: readonly string[]): string | undefined {
  for (const each of foldersUpFrom(folder)) {
    const path = names.map((name) => from(each, name)).find((candidate) => disk.kindOf(candidate) === "file");
    if (path) return path;
  }
  return undefined;
}

/** A file of recipes, or nothing if it is missing. Its length counts against the budget, which so bounds includes too. */
export function readRecipes(path: string, { disk, budget }: Knowledge): string | undefined {
  const text = disk?.read(path);
  budget.spendCommand();
  budget.spendText(text?.length ?? 0);
  return text;
}

/** Fills in each `{{...}}` of a justfile or a Taskfile. The result is paid for piece by piece, before it is built. */
export function fillTemplates(text: string, { budget }: Knowledge, valueFor: (template: string) => string): string {
  budget.spendText(text.length);
  return text.replace(/\{\{((?:(?!\{\{).)+?)\}\}/g, (_, template) => {
    const value = valueFor(template);
    budget.spendText(value.length);
    return value;
  });
}

export interface Recipe {
  /** For messages. */
  readonly name: string;
  /** Each gets a shell of its own. */
  readonly commands: readonly string[];
  readonly folder: string;
  readonly reach?: Certainty;
  readonly variables?: ReadonlyMap<string, string>;
  readonly args?: readonly Word[];
}

/** The commands of the recipes that `read` finds. */
export function readingRecipes(invocation: Invocation, { budget }: Knowledge, read: () => readonly Recipe[]): Launch[] {
  function launchesOf({ name, commands, folder, reach, variables, args }: Recipe): Launch[] {
    const within = scriptStartedBy(invocation, name, reach);
    const setting = { within, cwd: literal(folder), variables, args, takesStdin: true, isAside: true };
    return within ? commands.map((script) => ({ ...setting, script })) : [];
  }
  return budget.inScript(`the recipes of ${invocation.program}`, () => read().flatMap(launchesOf)) ?? [];
}

export interface RecipeSite {
  readonly disk: DiskView;
  readonly folder: string;
}

/** The disk and the folder, if a recipe that this command starts is to be read. */
export function recipeSite(
  invocation: Invocation,
  { disk }: Knowledge,
  folders: readonly Word[] = [],
): RecipeSite | undefined {
  const folder = folders.reduce((at, { marked }) => resolvePath(marked, at), invocation.cwd);
  return disk && folder && scriptStartedBy(invocation, "") ? { disk, folder } : undefined;
}

/** Splits `make all A=1` into what it names and what it sets. */
export function namesAndSettings(operands: readonly Word[]): { names: Word[]; settings: Map<string, string> } {
  const settings = new Map<string, string>();
  const names = operands.filter(({ marked }) => {
    const [, name, value = ""] = /^([\w.-]+):?=(.*)/s.exec(marked) ?? [];
    if (name) settings.set(name, value);
    return !name;
  });
  return { names, settings };
}
