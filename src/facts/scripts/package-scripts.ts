import { foldersUpFrom, from } from "../../base/paths.ts";
import { parseOptions } from "../../syntax/options.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import type { Word } from "../../syntax/shell/word.ts";
import { type Probe, textOf } from "../probe.ts";
import type { Script } from "./judge.ts";

const OPTIONS = "C|prefix|cwd|dir= w|workspace|F|filter= ws|workspaces|r|recursive run= loglevel= script-shell=";
const RUN = /^(?:run|run-script|rum|urn)$/;
const NPM_SHORTCUTS = /^(?:test|start|stop|restart)$/;
// The others run a script by its bare name, unless they have a command of that name.
const OWN_COMMANDS =
  /^(?:add|audit|cache|config|create|dlx|exec|i|info|init|install|link|list|ls|outdated|pack|prune|publish|rebuild|remove|rm|unlink|up|update|upgrade|version|why|x)$/;

/** The script's name, then its arguments. */
function scriptWords(program: string, operands: readonly Word[]): readonly Word[] {
  const first = operands[0]?.text ?? "";
  if (RUN.test(first)) return operands.slice(1);
  if (program === "npm") return NPM_SHORTCUTS.test(first) ? operands : [];
  return OWN_COMMANDS.test(first) || (program === "bun" && /^(?:test|build)$/.test(first)) ? [] : operands;
}

function scriptsIn(probe: Probe, folder: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(textOf(probe, from(folder, "package.json"), 2 ** 20).trim()).scripts };
  } catch {
    return {};
  }
}

/** What `npm run NAME` and its kin run: the script of the nearest package.json, with its `pre` and `post` scripts. */
export function packageScripts(probe: Probe, { program, args }: Invocation, cwd: string): Script[] {
  const { flags, operands, afterDashes = [] } = parseOptions(args, OPTIONS);
  const [name] = program === "node" ? flags.values("run") : scriptWords(program, operands);
  // A workspace's scripts are in another package.json.
  if (name?.kind !== "literal" || flags.has("workspace", "workspaces", "help")) return [];

  const start = probe.realPath(from(cwd, flags.value("prefix")?.text ?? "."));
  const folder = start && [...foldersUpFrom(start)].find((each) => probe.stat(from(each, "package.json")));
  if (!folder) return [];
  const scripts = scriptsIn(probe, folder);
  if (typeof scripts[name.text] !== "string") return [];
  const passedOn = afterDashes.filter((word) => word !== name).map(({ source }) => ` ${source}`);
  const hasHooks = program !== "node" && !flags.has("ignore-scripts");
  return (hasHooks ? ["pre", "", "post"] : [""]).flatMap((prefix) => {
    const text = scripts[prefix + name.text];
    if (typeof text !== "string") return [];
    return [{ name: `Script "${prefix}${name.text}"`, text: prefix ? text : text + passedOn.join(""), cwd: folder }];
  });
}
