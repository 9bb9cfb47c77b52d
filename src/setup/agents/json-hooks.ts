import type { Hook, HookEvent, JsonHooks } from "../../agents/shared/agent.ts";
import { snakeCase } from "../../agents/shared/payload.ts";
import { HOOK_SECONDS } from "../handlers.ts";
import { type HookFormat, isOurs } from "./hooks.ts";
import { type JsonPath, readJsonFile, valueAt, withoutValue, withValue } from "./json-file.ts";

/** Where an event's hooks are listed. An agent that knows two layouts takes no mixture, so the file's own is kept. */
function listPath(text: string, { hasTwoLayouts }: JsonHooks, event: string): JsonPath {
  if (!hasTwoLayouts) return ["hooks", event];
  const isBare = valueAt(text, ["hooks"]) === undefined && Object.keys(valueAt(text, []) as object).length > 0;
  const parent = isBare ? [] : ["hooks"];
  const names = Object.keys(valueAt(text, parent) ?? {});
  return [...parent, names.includes(event) || !names.some((name) => name.includes("_")) ? event : snakeCase(event)];
}

function hooksIn(list: unknown, parent: JsonPath, event: string, groupsMatcher?: unknown): Hook[] {
  return (Array.isArray(list) ? list : []).flatMap((entry, index) => {
    const [path, command, matcher] = [[...parent, index], entry?.command, entry?.matcher ?? groupsMatcher];
    return isOurs(command)
      ? [{ path, event, matcher, command }]
      : hooksIn(entry?.hooks, [...path, "hooks"], event, matcher);
  });
}

/** Removes a value, and then each group, list or table that held nothing else. */
function prune(text: string, path: JsonPath): string {
  const parent = path.slice(0, -1);
  const isAlone = parent.length > 0 && Object.keys(valueAt(text, parent) as object).length === 1;
  if (!isAlone) return withoutValue(text, path);
  const isGroupsList = parent.length > 1 && parent.at(-1) === "hooks";
  return prune(text, isGroupsList ? parent.slice(0, -1) : parent);
}

export function jsonHooks(settings: JsonHooks, events: readonly HookEvent[]): HookFormat {
  const hooks = (text: string) =>
    events.flatMap(({ name }) => {
      const path = listPath(text, settings, name);
      return hooksIn(valueAt(text, path), path, name);
    });
  return {
    read: (path) => readJsonFile(path, settings.allowsComments) ?? "{}\n",
    hooks,
    withoutOurs: (text) => hooks(text).reduceRight((result, hook) => prune(result, hook.path), text),
    isEmpty: (text) => text.replace(/\s/g, "") === JSON.stringify(settings.header ?? {}),
    withHook(text, { name, tools }, command) {
      let result = text;
      for (const [key, value] of Object.entries(settings.header ?? {})) {
        if (valueAt(result, [key]) === undefined) result = withValue(result, [key], value);
      }
      const path = listPath(text, settings, name);
      try {
        return withValue(result, [...path, -1], settings.entry(command, tools?.join("|"), HOOK_SECONDS));
      } catch {
        throw new Error(`${path.join(".")} is not a list`);
      }
    },
  };
}
