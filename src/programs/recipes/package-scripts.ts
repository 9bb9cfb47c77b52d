import { attempt } from "../../base/attempt.ts";
import { matchesName } from "../../base/glob.ts";
import { lists } from "../../base/names.ts";
import { from, parentOf } from "../../base/paths.ts";
import { program } from "../../model/program.ts";
import type { Call } from "../../syntax/command.ts";
import type { Knowledge } from "../../syntax/shell/frame.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { type Launch, withArguments } from "../../syntax/shell/launch.ts";
import { textsOf, type Word } from "../../syntax/shell/word.ts";
import { findUpwards, readingRecipes, readRecipes, recipeSite } from "./recipe.ts";

/** npm takes any beginning of a command that no other one has. */
const isRun = (word = "") => ["rum", "urn", "ur"].includes(word) || (word.length >= 3 && "run-script".startsWith(word));
const INSTALL = ["install", "i", "ci"];
const ON_INSTALL = [["preinstall"], ["install"], ["postinstall"], ["prepare"]] as const;
const NPM_SHORTCUTS = ["test", "t", "tst", "start", "stop", "restart"];
// The others run a script by its bare name, unless they have a command of that name.
const OWN_COMMANDS = `add audit cache config create dlx exec i info init install link list ls outdated pack prune publish rebuild
  remove rm unlink up update upgrade version why x`;

/** The script's name, then its arguments. */
function scriptWords(program: string, operands: readonly Word[]): readonly Word[] {
  const first = operands[0]?.text ?? "";
  if (isRun(first)) return operands.slice(1);
  if (program === "npm") return NPM_SHORTCUTS.includes(first) ? operands : [];
  return lists(OWN_COMMANDS, first) || (program === "bun" && ["test", "build"].includes(first)) ? [] : operands;
}

function scriptsIn(path: string, known: Knowledge): Record<string, unknown> {
  const text = readRecipes(path, known) ?? "";
  return { ...attempt(() => JSON.parse(text)?.scripts) };
}

type ScriptCall = readonly [name: string, args?: string];

/** The scripts of the nearest package.json that have these names, each with its arguments. */
function packageScripts(
  invocation: Invocation,
  known: Knowledge,
  pick: (names: string[]) => readonly ScriptCall[],
  folders?: readonly Word[],
): Launch[] {
  const site = recipeSite(invocation, known, folders);
  const path = site && findUpwards(site.disk, site.folder, ["package.json"]);
  if (!path) return [];
  return readingRecipes(invocation, known, () => {
    const scripts = scriptsIn(path, known);
    return pick(Object.keys(scripts)).flatMap(([name, args = ""]) => {
      const text = scripts[name];
      return typeof text === "string"
        ? { name: `package.json's "${name}"`, commands: [text + args], folder: parentOf(path) }
        : [];
    });
  });
}

/** What `npm run NAME` and its kin run, with the `pre` and `post` scripts, or what the project runs when it is installed. */
export function namedPackageScript({ invocation, flags, operands, afterDashes }: Call, known: Knowledge): Launch[] {
  const { program, args } = invocation;
  if (INSTALL.includes(textsOf(operands).join(" ")) && !flags.has("ignore-scripts", "g", "global", "help"))
    return packageScripts(invocation, known, () => ON_INSTALL, flags.values("prefix", "dir", "cwd"));
  const [word] = program === "node" ? flags.values("run") : scriptWords(program, operands);
  // A workspace's scripts are in another package.json.
  if (word?.kind !== "literal" || flags.has("workspace", "workspaces", "ws", "filter", "recursive", "help")) return [];

  const name = program === "npm" && ["t", "tst"].includes(word.text) ? "test" : word.text;
  const rest = args.slice(args.indexOf(word) + 1).filter(({ text }) => text !== "--");
  // npm keeps the options in front of `--` for itself.
  const isPassedOn = (each: Word) => program !== "npm" || operands.includes(each) || afterDashes?.includes(each);
  const passedOn = withArguments("", rest.filter(isPassedOn));
  const hasHooks = program !== "node" && !flags.has("ignore-scripts");
  const named: ScriptCall[] = hasHooks ? [[`pre${name}`], [name, passedOn], [`post${name}`]] : [[name, passedOn]];
  const pick = (names: string[]) => (names.includes(name) ? named : []);
  return packageScripts(invocation, known, pick, flags.values("prefix", "dir", "cwd"));
}

/** What `composer NAME` runs. A script may be a list, in which `@other` is another script and `@php` a program. */
export function composerScript({ invocation, flags, operands }: Call, known: Knowledge): Launch[] {
  const site = recipeSite(invocation, known, flags.values("working-dir"));
  const [word, ...args] = isRun(operands[0]?.text) ? operands.slice(1) : operands;
  if (!site || !word || flags.has("help", "list")) return [];
  return readingRecipes(invocation, known, () => {
    const scripts = scriptsIn(from(site.folder, "composer.json"), known);
    const steps = [scripts[word.text]].flat().filter((step) => typeof step === "string");
    const commands = steps.map((step) =>
      withArguments(step.replace(/^@(?=php |composer )/, "").replace(/^@/, "composer "), args),
    );
    return [{ name: `composer.json's "${word.text}"`, commands, folder: site.folder }];
  });
}

export default program({
  names: ["npm-run-all", "run-s", "run-p"],
  launches: ({ operands, invocation }, known) =>
    packageScripts(invocation, known, (names) =>
      operands.flatMap(({ text }) => names.filter((name) => matchesName(text, name)).map((name) => [name] as const)),
    ),
});
