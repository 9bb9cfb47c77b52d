// Settings that keep a sound hook from ever being called.
import { existsSync } from "node:fs";
import { parse as parseToml } from "smol-toml";
import { attempt } from "../../base/attempt.ts";
import { readText } from "../../base/os/files.ts";
import { foldersUpFrom } from "../../base/paths.ts";
import type { AgentName } from "../../hosts/names.ts";
import { CONFIGS, configFolder } from "../agents/configs.ts";
import type { Hook } from "../agents/hook-list.ts";
import { valueAt } from "../agents/json-file.ts";
import { type Diagnosis, fail, type Patient, warn } from "./check.ts";

/** Where an agent's settings lie: its own folder, the project and the system. */
interface Folders {
  readonly own: string;
  readonly project: string;
  readonly etc: string;
}

interface OffSwitch {
  readonly files: readonly string[];
  /** Its parts are separated by dots. */
  readonly key: string;
  isOff(value: unknown, hooks: readonly Hook[]): boolean;
  /** It turns off single hooks, under names that do not show whether ours is among them. */
  readonly isVague?: boolean;
}

const isTrue = (value: unknown) => value === true;
const isFalse = (value: unknown) => value === false;
const settingsIn = (folder: string) => [`${folder}/settings.json`, `${folder}/settings.local.json`];

/** Codex keeps a table for each hook, under its file and its place there. */
const disablesOurs = (own: string) => (state: unknown, hooks: readonly Hook[]) =>
  hooks.some(({ path }) => {
    const name = `${own}/hooks.json:pre_tool_use:${path[2]}:${path[4]}`;
    return (state as Record<string, { enabled?: unknown }> | undefined)?.[name]?.enabled === false;
  });

const OFF_SWITCHES: Partial<Record<AgentName, (folders: Folders) => OffSwitch[]>> = {
  "claude-code"({ own, project, etc }) {
    const managed = [`${etc}/claude-code/managed-settings.json`];
    const files = [`${own}/settings.json`, ...settingsIn(`${project}/.claude`), ...managed];
    return [
      { files, key: "disableAllHooks", isOff: isTrue },
      { files: managed, key: "allowManagedHooksOnly", isOff: isTrue },
    ];
  },
  codex({ own, project, etc }) {
    const files = [`${own}/config.toml`, `${project}/.codex/config.toml`, `${etc}/codex/config.toml`];
    return [
      { files, key: "features.hooks", isOff: isFalse },
      { files, key: "features.codex_hooks", isOff: isFalse },
      { files, key: "hooks.state", isOff: disablesOurs(own) },
      { files: [`${etc}/codex/requirements.toml`], key: "allow_managed_hooks_only", isOff: isTrue },
    ];
  },
  gemini({ own, project, etc }) {
    const files = [own, `${project}/.gemini`, `${etc}/gemini-cli`].map((folder) => `${folder}/settings.json`);
    const listsOurs: OffSwitch["isOff"] = (names, hooks) =>
      Array.isArray(names) && hooks.some(({ command }) => names.includes(command));
    return [
      { files, key: "hooksConfig.enabled", isOff: isFalse },
      { files, key: "hooksConfig.disabled", isOff: listsOurs },
    ];
  },
  copilot({ own, project }) {
    const users = ["settings.json", "config.json", CONFIGS.copilot.file].map((name) => `${own}/${name}`);
    // It obeys a project's settings for Claude Code too.
    const files = [...users, ...settingsIn(`${project}/.github/copilot`), ...settingsIn(`${project}/.claude`)];
    return [
      { files, key: "disableAllHooks", isOff: isTrue },
      { files: users, key: "disabledHooks", isOff: (keys) => Array.isArray(keys) && keys.length > 0, isVague: true },
    ];
  },
};

/** From a file that cannot be read, the agent takes no setting either. */
const settingIn = (file: string, key: string): unknown =>
  attempt(() => {
    const text = readText(file) ?? "";
    return valueAt(file.endsWith(".toml") ? JSON.stringify(parseToml(text)) : text, key.split("."));
  });

export function checkOffSwitches(host: AgentName, hooks: readonly Hook[], { places, env, cwd }: Patient): Diagnosis[] {
  const own = configFolder(CONFIGS[host], places.home, env) ?? "";
  const repository = cwd && [...foldersUpFrom(cwd)].find((folder) => existsSync(`${folder}/.git`));
  const switches = [cwd, repository || cwd].flatMap(
    (project) => OFF_SWITCHES[host]?.({ own, project, etc: `${places.systemRoot}/etc` }) ?? [],
  );
  const found = switches.flatMap(({ files, key, isOff, isVague }) =>
    files.flatMap((file) => {
      const value = settingIn(file, key);
      if (!isOff(value, hooks)) return [];
      if (isVague)
        return warn({ text: `${host}: ${file} turns some hooks off, and ours may be one.`, fix: `empty ${key}` });
      const which = typeof value === "boolean" ? "all hooks" : "our hook";
      return fail({ text: `${host}: ${file} turns ${which} off.`, fix: `remove ${key}` });
    }),
  );
  return [...new Map(found.map((diagnosis) => [diagnosis.text, diagnosis])).values()];
}
