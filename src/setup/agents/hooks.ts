// Our hooks in an agent's settings, whatever the format of the file.
import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { split } from "shlex";
import type { Hook, HookEvent } from "../../agents/shared/agent.ts";
import { attempt } from "../../base/attempt.ts";
import { readText } from "../../base/os/files.ts";
import { handlerNameOf } from "../executables.ts";

export interface HookFormat {
  /** An absent file reads as an empty one. Throws if the agent could not read it either. */
  read(path: string): string;
  /** The hooks that start one of our handlers. */
  hooks(text: string): Hook[];
  /** Throws if the text has no place for one more. */
  withHook(text: string, event: HookEvent, command: string): string;
  withoutOurs(text: string): string;
  isEmpty(text: string): boolean;
}

export function readSettingsText(path: string): string {
  const text = readText(path) ?? "";
  if (text && !isUtf8(readFileSync(path))) throw new Error(`${path} is not UTF-8 text`);
  return text;
}

/** The handler and its flags, without what the shell does if it fails. */
export function argvOf(command: string): string[] {
  const words = attempt(() => split(command)) ?? [];
  return words.includes("||") ? words.slice(0, words.indexOf("||")) : words;
}

export const isOurs = (command: unknown): command is string =>
  typeof command === "string" && handlerNameOf(argvOf(command)[0] ?? "") !== undefined;

const matches = ({ matcher }: Hook, tool: string) =>
  !matcher || matcher === "*" || attempt(() => new RegExp(`^(?:${matcher})$`).test(tool));

/** The events, or else the tools, for which none of the hooks is called. */
export function gapsIn(hooks: readonly Hook[], events: readonly HookEvent[]): string[] {
  const gaps = events.flatMap(({ name, tools = [] }) => {
    const called = hooks.filter(({ event }) => event === name);
    return called.length > 0 ? tools.filter((tool) => !called.some((hook) => matches(hook, tool))) : name;
  });
  return [...new Set(gaps)];
}

/** The settings with one hook of ours on each of `events`, and no other. Throws if they have no place for them. */
export function withOurHooks(
  text: string,
  format: HookFormat,
  events: readonly HookEvent[],
  commandFor: (event: string) => string,
): string {
  const isDone = (hooks: readonly Hook[]) =>
    hooks.length === events.length &&
    hooks.every(({ event, command }) => command === commandFor(event)) &&
    gapsIn(hooks, events).length === 0;
  if (isDone(format.hooks(text))) return text;
  const add = (result: string, event: HookEvent) => format.withHook(result, event, commandFor(event.name));
  const result = events.reduce(add, format.withoutOurs(text));
  if (!isDone(format.hooks(result))) throw new Error("a key in or above its list of hooks appears twice");
  return result;
}
