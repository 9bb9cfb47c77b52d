// Settings that keep a sound hook from ever being called.
import { existsSync } from "node:fs";
import { parse as parseToml } from "smol-toml";
import type { Agent, Hook } from "../../agents/shared/agent.ts";
import { attempt } from "../../base/attempt.ts";
import { readText } from "../../base/os/files.ts";
import { foldersUpFrom } from "../../base/paths.ts";
import { agentFolder } from "../agents/hook-files.ts";
import { valueAt } from "../agents/json-file.ts";
import { type Diagnosis, fail, type Patient, warn } from "./check.ts";

/** From a file that cannot be read, the agent takes no setting either. */
const settingIn = (file: string, key: string): unknown =>
  attempt(() => {
    const text = readText(file) ?? "";
    return valueAt(file.endsWith(".toml") ? JSON.stringify(parseToml(text)) : text, key.split("."));
  });

export function checkOffSwitches(
  host: string,
  agent: Agent,
  hooks: readonly Hook[],
  { places, env, cwd }: Patient,
): Diagnosis[] {
  const own = agentFolder(agent, places.home, env) ?? "";
  const repository = cwd && [...foldersUpFrom(cwd)].find((folder) => existsSync(`${folder}/.git`));
  const switches = [cwd, repository || cwd].flatMap((project) =>
    agent.offSwitches({ own, project, etc: `${places.systemRoot}/etc` }),
  );
  const found = switches.flatMap(({ files, key, isOff, warning }) =>
    files.flatMap((file) => {
      const value = settingIn(file, key);
      if (!isOff(value, hooks)) return [];
      if (warning) return warn({ ...warning, text: `${host}: ${warning.text}` });
      const which = typeof value === "boolean" ? "all hooks" : "our hook";
      return fail({ text: `${host}: ${file} turns ${which} off.`, fix: `remove ${key}` });
    }),
  );
  return [...new Map(found.map((diagnosis) => [diagnosis.text, diagnosis])).values()];
}
