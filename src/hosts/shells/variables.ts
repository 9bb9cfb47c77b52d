// Which of the values that a snippet sends can be trusted for this line, in the form that the engine takes them.
import { existsSync } from "node:fs";
import { mayBeSecret } from "../../base/secrets/settings.ts";
import type { Context } from "../../model/context.ts";
import type { ShellName } from "../names.ts";
import type { ShellRequest } from "./request.ts";

/** These change with each command, or the engine follows them itself. */
const NOT_PASSED_ON = [
  ...["_", "HOME", "PWD", "IFS", "RANDOM", "SRANDOM", "SECONDS", "LINENO", "EPOCHSECONDS", "EPOCHREALTIME", "REPLY"],
  ...["BASHPID", "BASH_REMATCH", "BASH_SOURCE", "FUNCNAME", "PIPESTATUS", "OPTARG", "OPTIND", "MAPFILE"],
  ...["argv", "status", "pipestatus", "last_pid", "match", "MATCH", "reply"],
];

/** Ways to set a variable that the engine may not see. */
const SETS_UNSEEN = /(?:^|[\s;&|(])(?:source|\.|eval|let|vared|zparseopts|argparse)(?!\S)|\(\(|\$\{\w+:?=/;

/** Whether the variable is used where the value that it has now would mislead. */
function isMisleading(name: string, items: readonly string[], source: string, shell: ShellName): boolean {
  if (items.join("") === "" && SETS_UNSEEN.test(source)) return true;
  const quoted = source.match(/'[^']*'|"(?:\\.|[^"\\])*"/g) ?? [];
  const use = new RegExp(String.raw`\$\{?${name}\b`);
  // Another shell will expand it, and that one has only what is exported.
  if (!(name in process.env) && quoted.some((text) => text.startsWith("'") && use.test(text))) return true;
  // fish drops the whole word around a list with no items.
  if (shell === "fish") return items.length === 0 && !quoted.some((text) => use.test(text));
  // zsh's subscripts and modifiers: `$file[1,3]`, `$file:h`.
  return shell === "zsh" && new RegExp(String.raw`${use.source}(?:\[[^@*]|:[a-zA-Z])`).test(source);
}

const quote = (item: string) => `'${item.replaceAll("'", "'\\''")}'`;

/** `source` is the command and its functions. Exported variables, such as KUBECONFIG, come in our own environment. */
export function variablesOf(
  sent: ShellRequest["variables"],
  source: string,
  shell: ShellName,
): Pick<Context, "variables" | "definitions"> {
  const variables: Record<string, string | undefined> = { ...process.env };
  const arrays: string[] = [];
  for (const [name, items] of sent) {
    if (NOT_PASSED_ON.includes(name) || !/^[A-Za-z_]\w*$/.test(name)) continue;
    const isKnown = !isMisleading(name, items, source, shell);
    if (items.length <= 1) variables[name] = isKnown ? (items[0] ?? "") : undefined;
    else if (isKnown && !(name in process.env) && !items.some((item) => mayBeSecret(name, item, existsSync))) {
      arrays.push(`${name}=(${items.map(quote).join(" ")})`);
    }
  }
  return { variables, definitions: arrays.join("\n") || undefined };
}
