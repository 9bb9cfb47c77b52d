import { textAt } from "../../base/parsed.ts";
import { resolvePath } from "../../base/paths.ts";
import type { Analysis } from "../../model/analysis.ts";
import {
  CHANGE_ENVIRONMENT,
  hidesVariables,
  IN_SAME_SHELL,
  LOAD_DOTENV,
  loadedFiles,
  onlyFillsGaps,
  setBy,
  type VariableSource,
} from "../../programs/shell/passing-variables.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { revealed } from "../../syntax/shell/word.ts";
import type { SettingsFiles } from "./files.ts";

/** The variables that a command starts with. */
interface CommandEnvironment {
  /** The commands before it on the same machine, the latest first. */
  readonly earlier: readonly Invocation[];
  variable(name: string): string | undefined;
  /** Every variable is accounted for, and the command runs here, as this user. */
  readonly isKnown: boolean;
}

/** The command, and the wrappers around it as far as they are on its machine. */
function withWrappers(invocation: Invocation): Invocation[] {
  const { parent, machine } = invocation;
  return parent?.machine === machine ? [invocation, ...withWrappers(parent)] : [invocation];
}

/** The script or wrapper whose shell runs a command. Undefined for the line's own. */
const shellOf = ({ parent }: Invocation): Invocation | undefined =>
  parent && IN_SAME_SHELL.includes(parent.program) ? shellOf(parent) : parent;

export async function environmentOf(
  invocation: Invocation,
  analysis: Analysis,
  files: SettingsFiles,
  isGuessing: boolean,
): Promise<CommandEnvironment> {
  const wrappers = withWrappers(invocation);
  const shells = [...wrappers, wrappers.at(-1)?.parent];
  const earlier = analysis.invocations
    .slice(0, Math.max(analysis.invocations.indexOf(invocation), 0))
    .filter(({ machine }) => machine === invocation.machine)
    .reverse();
  // What another script has exported, or another wrapper set, is gone by now.
  const inForce = earlier.filter((each) =>
    each.program === "env" || LOAD_DOTENV.includes(each.program)
      ? wrappers.includes(each)
      : shells.includes(shellOf(each)),
  );
  const isLocal = invocation.machine === "local";
  const isHidden = inForce.some(hidesVariables) || wrappers.some(({ program }) => CHANGE_ENVIRONMENT.includes(program));
  const inherited = isLocal && (isGuessing || !isHidden) ? analysis.variables : undefined;
  const isExported = (name: string) =>
    Boolean(inherited?.[name]) ||
    inForce.some(({ program, args }) => program === "export" && args.some(({ text }) => text === name));

  async function inFiles(loader: Invocation): Promise<VariableSource> {
    const paths = loadedFiles(loader).flatMap(({ marked }) => resolvePath(marked, loader.cwd) ?? []);
    const loaded = await Promise.all(paths.map((path) => files.parsed(path, "dotenv")));
    return (name) => loaded.map((file) => textAt(file, name)).find(Boolean);
  }

  // The first that knows a name gives its value.
  const sources: VariableSource[] = [];
  for (const { assignments } of wrappers) sources.push((name) => revealed(assignments.get(name)));
  for (const each of inForce) {
    sources.push(setBy(each, isExported));
    if (isLocal && isGuessing && !onlyFillsGaps(each)) sources.push(await inFiles(each));
  }
  sources.push((name) => textAt(inherited, name));
  const seesEveryVariable = inherited !== undefined && analysis.runs === "here";
  if (seesEveryVariable || (isLocal && isGuessing))
    for (const each of inForce.filter(onlyFillsGaps).reverse()) sources.push(await inFiles(each));
  const lookUp = (name: string) => sources.map((source) => source(name)).find((value) => value !== undefined);
  return {
    earlier,
    // `DATABASE_URL=$PROD_URL`: the walk leaves a secret's value out of the words.
    variable: (name) =>
      lookUp(name)?.replace(/\$\{?(\w+)\}?/g, (whole, inner) => (inner !== name && lookUp(inner)) || whole) ||
      undefined,
    isKnown: seesEveryVariable,
  };
}
