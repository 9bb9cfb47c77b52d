import { existsSync } from "node:fs";
import { readText } from "../../base/os/files.ts";
import { findProgram } from "../../base/os/programs.ts";
import type { AgentName } from "../../hosts/names.ts";
import { CONFIGS, type HookConfig, settingsPath } from "../agents/configs.ts";
import { type Hook, ourHooks } from "../agents/hook-list.ts";
import { readJsonFile, valueAt } from "../agents/json-file.ts";
import { testAgentCall } from "../agents/test-call.ts";
import { handlerNameOf } from "../executables.ts";
import { type Diagnosis, fail, type Patient, pass, warn } from "./check.ts";
import { checkHandlerFile, checkModel, reinstallCommand } from "./handler.ts";

const mentionsUs = (path: string) => /secondlook-(rules|judge)/.test(readText(path) ?? "");

async function checkHook(host: AgentName, { argv }: Hook, patient: Patient): Promise<Diagnosis[]> {
  const [program = ""] = argv;
  const [name = "rules", path = program] = [handlerNameOf(program), findProgram(program, patient.env)];
  const reinstall = reinstallCommand(host, name);
  const flaws = checkHandlerFile(name, path, patient, reinstall);
  if (flaws.length > 0) return flaws;
  const call = await testAgentCall(host, argv).then(
    (proof) => pass(`${host}: ${proof}.`),
    (error: Error) => fail({ text: `${host}: the test call failed: ${error.message}`, fix: `run \`${reinstall}\`` }),
  );
  return name === "judge" ? [call, await checkModel(argv, patient, reinstall)] : [call];
}

/** The user's settings, or this project's, may keep a sound hook from ever being called. */
function checkOverrides(host: AgentName, path: string, { cwd }: Patient): Diagnosis[] {
  const { offSwitch, hiddenBy, folder, file, allowsComments }: HookConfig = CONFIGS[host];
  const ownFile = `${cwd}/${hiddenBy}`;
  if (hiddenBy && existsSync(ownFile) && !mentionsUs(ownFile)) {
    return [fail({ text: `${host}: here ${ownFile} is read in place of ${path}.`, fix: "copy the hook into it" })];
  }
  if (!offSwitch) return [];
  return [...new Set([path, `${cwd}/${folder}/${file}`, `${cwd}/${folder}/settings.local.json`])]
    .filter((settings) => valueAt(readJsonFile(settings, allowsComments) ?? "{}", offSwitch.path) === offSwitch.value)
    .map((settings) =>
      fail({ text: `${host}: ${settings} turns all hooks off.`, fix: `remove ${offSwitch.path.join(".")}` }),
    );
}

export async function checkAgent(host: AgentName, patient: Patient): Promise<Diagnosis[]> {
  const config = CONFIGS[host];
  const path = settingsPath(config, patient.places.home, patient.env);
  if (!path || !mentionsUs(path)) return [];
  const results: Diagnosis[] = [];
  for (const hook of ourHooks(readJsonFile(path, config.allowsComments) ?? "{}", config)) {
    results.push(...(await checkHook(host, hook, patient)));
  }
  if (results.length === 0) return [];
  const isTrusted = host !== "codex" || readText(path.replace(/hooks\.json$/, "config.toml"))?.includes("trusted_hash");
  if (!isTrusted)
    results.push(warn({ text: "codex: the hook is skipped until you trust it.", fix: "type /hooks in Codex" }));
  return [...results, ...checkOverrides(host, path, patient)];
}
