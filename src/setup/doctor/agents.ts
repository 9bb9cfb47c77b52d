import { existsSync } from "node:fs";
import { readText } from "../../base/os/files.ts";
import { findProgram } from "../../base/os/programs.ts";
import type { AgentName } from "../../hosts/names.ts";
import { CONFIGS, settingsPath } from "../agents/configs.ts";
import { gapsIn, type Hook, ourHooks } from "../agents/hook-list.ts";
import { readJsonFile } from "../agents/json-file.ts";
import { testAgentCall } from "../agents/test-call.ts";
import { knownEvents } from "../agents/versions.ts";
import { handlerNameOf } from "../executables.ts";
import { type Diagnosis, fail, type Patient, pass, warn } from "./check.ts";
import { checkHandlerFile, checkModel, reinstallCommand } from "./handler.ts";
import { checkOffSwitches } from "./off-switches.ts";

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

function checkHidden(host: AgentName, path: string, { cwd }: Patient): Diagnosis[] {
  const { hiddenBy } = CONFIGS[host];
  const ownFile = `${cwd}/${hiddenBy}`;
  if (!hiddenBy || !existsSync(ownFile) || mentionsUs(ownFile)) return [];
  return [fail({ text: `${host}: here ${ownFile} is read in place of ${path}.`, fix: "copy the hook into it" })];
}

/** A hook from an earlier release is called for shell commands alone. */
function checkGaps(host: AgentName, hooks: readonly Hook[], { env }: Patient): Diagnosis[] {
  const gaps = gapsIn(hooks, knownEvents(CONFIGS[host], env, hooks));
  const text = `${host}: the hook is out of date: it is not called for ${gaps.join(", ")}.`;
  const reinstall = reinstallCommand(host, handlerNameOf(hooks[0]?.argv[0] ?? "") ?? "rules");
  return gaps.length > 0 ? [fail({ text, fix: `run \`${reinstall}\`` })] : [];
}

export async function checkAgent(host: AgentName, patient: Patient): Promise<Diagnosis[]> {
  const config = CONFIGS[host];
  const path = settingsPath(config, patient.places.home, patient.env);
  if (!path || !mentionsUs(path)) return [];
  const hooks = ourHooks(readJsonFile(path, config.allowsComments) ?? "{}", config);
  if (hooks.length === 0) return [];
  const results: Diagnosis[] = [];
  for (const hook of new Map(hooks.map((each) => [each.command, each])).values()) {
    results.push(...(await checkHook(host, hook, patient)));
  }
  const isTrusted = host !== "codex" || readText(path.replace(/hooks\.json$/, "config.toml"))?.includes("trusted_hash");
  if (!isTrusted)
    results.push(warn({ text: "codex: the hook is skipped until you trust it.", fix: "type /hooks in Codex" }));
  return [
    ...results,
    ...checkGaps(host, hooks, patient),
    ...checkHidden(host, path, patient),
    ...checkOffSwitches(host, hooks, patient),
  ];
}
