import { split } from "shlex";
import { handlerNameOf } from "../executables.ts";
import type { HookConfig } from "./configs.ts";
import { type JsonPath, valueAt, withoutValue, withValue } from "./json-file.ts";

export interface Hook {
  readonly path: JsonPath;
  readonly command: string;
  /** The handler and its flags, without what the shell does if it fails. */
  readonly argv: readonly string[];
}

/** OpenHands also takes `pre_tool_use`, and no `hooks` around it. It refuses or ignores a mixture, so follow the file. */
function listPath(text: string, { event, hiddenBy }: HookConfig): JsonPath {
  if (!hiddenBy) return ["hooks", event];
  const isBare = valueAt(text, ["hooks"]) === undefined && Object.keys(valueAt(text, []) as object).length > 0;
  const parent = isBare ? [] : ["hooks"];
  return [...parent, valueAt(text, [...parent, "pre_tool_use"]) ? "pre_tool_use" : event];
}

function ourArgv(command: string): string[] | undefined {
  try {
    const words = split(command);
    return handlerNameOf(words[0] ?? "") && words.slice(0, words.includes("||") ? words.indexOf("||") : undefined);
  } catch {
    return undefined;
  }
}

function hooksIn(list: unknown, parent: JsonPath): Hook[] {
  return (Array.isArray(list) ? list : []).flatMap((entry, index) => {
    const [path, command] = [[...parent, index], entry?.command];
    const argv = typeof command === "string" && ourArgv(command);
    return argv ? [{ path, command, argv }] : hooksIn(entry?.hooks, [...path, "hooks"]);
  });
}

/** The hooks in a settings file that start one of our handlers. */
export function ourHooks(text: string, config: HookConfig): Hook[] {
  const path = listPath(text, config);
  return hooksIn(valueAt(text, path), path);
}

/** Removes a value, and then each group, list or table that held nothing else. */
function prune(text: string, path: JsonPath): string {
  const parent = path.slice(0, -1);
  const isAlone = parent.length > 0 && Object.keys(valueAt(text, parent) as object).length === 1;
  if (!isAlone) return withoutValue(text, path);
  const isGroupsList = parent.length > 1 && parent.at(-1) === "hooks";
  return prune(text, isGroupsList ? parent.slice(0, -1) : parent);
}

export const withoutOurHooks = (text: string, config: HookConfig): string =>
  ourHooks(text, config).reduceRight((result, hook) => prune(result, hook.path), text);

/** The settings with `command` as our only hook. Throws if they have no place for it. */
export function withOurHook(text: string, config: HookConfig, command: string): string {
  const isDone = (result: string) =>
    ourHooks(result, config)
      .map((hook) => hook.command)
      .join("\0") === command;
  if (isDone(text)) return text;
  const path = listPath(text, config);
  let result = withoutOurHooks(text, config);
  for (const [key, value] of Object.entries(config.header ?? {})) {
    if (valueAt(result, [key]) === undefined) result = withValue(result, [key], value);
  }
  try {
    result = withValue(result, [...path, -1], config.entry(command));
  } catch {
    throw new Error(`${path.join(".")} is not a list`);
  }
  if (!isDone(result)) throw new Error(`a key of ${path.join(".")} appears twice`);
  return result;
}
