// A snippet's request as a line for the guard.
import type { Line } from "../../guard/types.ts";
import { LEAVERS } from "../../policy/way-out.ts";
import type { ShellName } from "../names.ts";
import { withAliases } from "./aliases.ts";
import { fromFish, toFish } from "./fish/convert.ts";
import type { ShellRequest } from "./request.ts";
import { variablesOf } from "./variables.ts";
import { fromZsh } from "./zsh.ts";

/** The command in the shell's own syntax, with its aliases put in. */
export const asShellWillRun = (request: ShellRequest): string => withAliases(request.earlier + request.typed, request);

function asBash(text: string, shell: ShellName, request: ShellRequest): string {
  if (shell === "fish") return fromFish(text, request.variables);
  return shell === "zsh" && !request.shell.has("splits-words") ? fromZsh(text, request.variables) : text;
}

export function lineOf(request: ShellRequest, shell: ShellName): Line {
  const text = asShellWillRun(request);
  const { variables } = request;
  // These always pass, also where a plugin has wrapped them.
  const functions = new Map([...request.functions].filter(([name]) => !LEAVERS.has(name)));
  const translated = Array.from(functions, ([name, source]) => [name, asBash(source, shell, request)]);
  return {
    command: asBash(text, shell, request),
    typed: request.earlier + request.typed,
    cwd: process.env.PWD ?? "",
    ...(functions.size > 0 && { functions: Object.fromEntries(translated) }),
    ...(variables.size > 0 && variablesOf(variables, [text, ...functions.values()].join("\n"), shell)),
  };
}

/** A suggestion replaces the whole command, and the shell cannot take earlier lines back. */
export function suggestionFor(request: ShellRequest, shell: ShellName, suggestion: string | undefined) {
  if (request.earlier || !suggestion) return undefined;
  return shell === "fish" ? toFish(suggestion, asShellWillRun(request), request.variables) : suggestion;
}
