import {
  type Assignment,
  type Layer,
  parseDropIn,
  readDropIn,
  readLayers,
  resolveSettings,
  type Settings,
} from "@secondlook/protocol/settings";
import type { Flaw } from "../report.ts";
import { type InstallScope, userFolder } from "../scope.ts";

// The terminal rewrites 50_user.conf itself.
export const DROP_IN_NAME = "90_secondlook.conf";
const HEADER = "# `secondlook install` writes the command_hook lines here, and `secondlook uninstall` removes them.";

export const where = ({ path, line }: Assignment): string => `${path}:${line}`;

const folderOf = ({ places, system }: InstallScope) =>
  `${system ? `${places.systemRoot}/etc` : userFolder(places, "configHome")}/secure-terminal.d`;

export const dropInPath = (scope: InstallScope): string => `${folderOf(scope)}/${DROP_IN_NAME}`;

/** Settings that someone has added to our file, such as a lock. They outlive an install and an uninstall. */
export const addedLines = (scope: InstallScope): string[] =>
  readDropIn(dropInPath(scope))
    .assignments.filter(({ key }) => !/command_hook|#/.test(key))
    .map(({ key, value }) => `${key.trim()}=${value}`);

export function dropInText(scope: InstallScope, values: Readonly<Record<string, string>>): string {
  const lines = Object.entries(values).map(([key, value]) => `${key}=${value}`);
  if (lines.some((line) => /[\r\n]/.test(line))) throw new Error("A setting cannot hold a path with a line break.");
  return `${[HEADER, ...lines, ...addedLines(scope)].join("\n")}\n`;
}

/** The settings as they are, or would be with `text` in our drop-in. For all users, no user's own folder counts. */
export function settingsOf(scope: InstallScope, text?: string, withUser = !scope.system): Settings {
  const path = dropInPath(scope);
  const withText = (layer: Layer): Layer => {
    if (text === undefined || layer.path !== folderOf(scope)) return layer;
    const [before, after] = [layer.dropIns.filter((d) => d.path < path), layer.dropIns.filter((d) => d.path > path)];
    return { ...layer, dropIns: [...before, parseDropIn(path, text), ...after] };
  };
  const layers = readLayers(scope.places).filter(({ scope }) => withUser || scope === "system");
  return resolveSettings(layers.map(withText));
}

/** Why a line of a drop-in is not in force, if it is not. */
export function defeatOf(line: Assignment, settings: Settings, isUsers: boolean): Flaw | undefined {
  const [winner, lock] = [settings.sources.get(line.key), settings.locks.get(line.key)];
  if (winner?.value === line.value) return undefined;
  if (lock && isUsers) {
    return {
      text: `${line.key} is locked by ${where(lock)}, so a user's value is void.`,
      fix: "ask the administrator to lift the lock, or to run `sudo secondlook install --system`",
    };
  }
  return (
    winner && {
      text: `${line.key} is overridden by ${where(winner)}, which sets it to "${winner.value}".`,
      fix: `remove that line from ${winner.path}`,
    }
  );
}
