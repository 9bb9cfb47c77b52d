import { split } from "shlex";
import { attempt } from "../../base/attempt.ts";
import { handlerNameOf } from "../executables.ts";
import type { HookConfig, HookEvent } from "./configs.ts";
import { type JsonPath, valueAt, withoutValue, withValue } from "./json-file.ts";

export interface Hook {
  readonly path: JsonPath;
  readonly event: string;
  readonly matcher: unknown;
  readonly command: string;
  /** The handler and its flags, without what the shell does if it fails. */
  readonly argv: readonly string[];
}

/** Where an event's hooks are listed. An agent that knows two layouts takes no mixture, so the file's own is kept. */
function listPath(text: string, { hasTwoLayouts }: HookConfig, event: string): JsonPath {
  if (!hasTwoLayouts) return ["hooks", event];
  const isBare = valueAt(text, ["hooks"]) === undefined && Object.keys(valueAt(text, []) as object).length > 0;
  const parent = isBare ? [] : ["hooks"];
  return [...parent, valueAt(text, [...parent, "pre_tool_use"]) ? "pre_tool_use" : event];
}

function ourArgv(command: string): string[] | undefined {
  const words = attempt(() => split(command)) ?? [];
  if (!handlerNameOf(words[0] ?? "")) return undefined;
  return words.includes("||") ? words.slice(0, words.indexOf("||")) : words;
}

function hooksIn(list: unknown, parent: JsonPath, event: string, groupsMatcher?: unknown): Hook[] {
  return (Array.isArray(list) ? list : []).flatMap((entry, index) => {
    const [path, command, matcher] = [[...parent, index], entry?.command, entry?.matcher ?? groupsMatcher];
    const argv = typeof command === "string" && ourArgv(command);
    return argv ? [{ path, event, matcher, command, argv }] : hooksIn(entry?.hooks, [...path, "hooks"], event, matcher);
  });
}

/** The hooks in a settings file that start one of our handlers. */
export function ourHooks(text: string, config: HookConfig): Hook[] {
  return config.events.flatMap(({ name }) => {
    const path = listPath(text, config, name);
    return hooksIn(valueAt(text, path), path, name);
  });
}

const matches = ({ matcher }: Hook, tool: string) =>
  !matcher || matcher === "*" || attempt(() => new RegExp(`^(?:${matcher})$`).test(tool));

/** The events and tools for which none of the hooks is called. */
export const gapsIn = (hooks: readonly Hook[], events: readonly HookEvent[]): string[] =>
  events.flatMap(({ name, tools }) => {
    const called = hooks.filter(({ event }) => event === name);
    if (!tools) return called.length > 0 ? [] : name;
    return tools.filter((tool) => !called.some((hook) => matches(hook, tool)));
  });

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

/** The settings with `command` as our only hook, on each of `events`. Throws if they have no place for it. */
export function withOurHook(text: string, config: HookConfig, command: string, events = config.events): string {
  const isDone = (hooks: readonly Hook[]) =>
    hooks.length === events.length &&
    hooks.every((hook) => hook.command === command) &&
    gapsIn(hooks, events).length === 0;
  if (isDone(ourHooks(text, config))) return text;
  let result = withoutOurHooks(text, config);
  for (const [key, value] of Object.entries(config.header ?? {})) {
    if (valueAt(result, [key]) === undefined) result = withValue(result, [key], value);
  }
  for (const { name, tools } of events) {
    const path = listPath(text, config, name);
    try {
      result = withValue(result, [...path, -1], config.entry(command, tools?.join("|")));
    } catch {
      throw new Error(`${path.join(".")} is not a list`);
    }
  }
  if (!isDone(ourHooks(result, config))) throw new Error("a key in or above its list of hooks appears twice");
  return result;
}
