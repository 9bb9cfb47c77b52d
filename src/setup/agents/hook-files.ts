import type { Agent, HookEvent, HookScripts } from "../../agents/shared/agent.ts";
import { attempt } from "../../base/attempt.ts";
import { readText } from "../../base/os/files.ts";
import type { Environment } from "../../base/os/places.ts";
import { basename } from "../../base/paths.ts";
import { type HookFormat, isOurs } from "./hooks.ts";
import { jsonHooks } from "./json-hooks.ts";
import { tomlHooks } from "./toml-hooks.ts";

export interface HookFile {
  readonly path: string;
  readonly events: readonly HookEvent[];
  readonly format: HookFormat;
}

export function agentFolder({ home }: Agent, usersHome: string | undefined, env: Environment): string | undefined {
  const parent = home.parentMovedBy && env[home.parentMovedBy];
  if (parent) return `${parent}/${basename(home.folder)}`;
  return (home.movedBy && env[home.movedBy]) || (usersHome && `${usersHome}/${home.folder}`);
}

function commandIn(script: string): string | undefined {
  const command = attempt(() => JSON.parse(/COMMAND = (".*")/.exec(script)?.[1] ?? ""));
  return isOurs(command) ? command : undefined;
}

function scriptFormat({ script }: HookScripts, events: readonly HookEvent[]): HookFormat {
  return {
    read: (path) => readText(path) ?? "",
    hooks(text) {
      const command = commandIn(text);
      // A script from another release, or one that was edited, counts for no event, and so shows as out of date.
      const served = command && text === script(command) ? events.map(({ name }) => name) : ["none"];
      return command ? served.map((event) => ({ event, command, matcher: undefined, path: [] })) : [];
    },
    withHook(text, _event, command) {
      if (text && !commandIn(text)) throw new Error("there is a script that is not secondlook's");
      return text || script(command);
    },
    withoutOurs: (text) => (commandIn(text) ? "" : text),
    isEmpty: (text) => text === "",
  };
}

/** The files in an agent's folder that hold our hooks, or will. */
export function hookFiles({ settings, events }: Agent, folder: string): HookFile[] {
  if (settings.kind !== "scripts") {
    const format = settings.kind === "json" ? jsonHooks(settings, events) : tomlHooks;
    return [{ path: `${folder}/${settings.file}`, events, format }];
  }
  const pathFor = ({ name }: HookEvent) => {
    const paths = settings.files(name).map((file) => `${folder}/${file}`);
    const ours = paths.find((path) => commandIn(readText(path) ?? ""));
    return ours ?? paths.find((path) => !readText(path)) ?? `${folder}/${settings.files(name)[0]}`;
  };
  return [...new Set(events.map(pathFor))].map((path) => {
    const served = events.filter((event) => pathFor(event) === path);
    return { path, events: served, format: scriptFormat(settings, served) };
  });
}
