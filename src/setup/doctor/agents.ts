import { existsSync } from "node:fs";
import { type AgentName, loadAgent } from "../../agents/index.ts";
import type { Agent, Hook } from "../../agents/shared/agent.ts";
import { readText } from "../../base/os/files.ts";
import { findProgram } from "../../base/os/programs.ts";
import { agentFolder, hookFiles } from "../agents/hook-files.ts";
import { argvOf, gapsIn } from "../agents/hooks.ts";
import { testAgentCall } from "../agents/test-call.ts";
import { knownEvents } from "../agents/versions.ts";
import { handlerNameOf } from "../executables.ts";
import { type Diagnosis, fail, type Patient, pass } from "./check.ts";
import { checkHandlerFile, checkModel, reinstallCommand } from "./handler.ts";
import { checkOffSwitches } from "./off-switches.ts";

const mentionsUs = (path: string) => /secondlook-(rules|judge)/.test(readText(path) ?? "");

async function checkHook(host: AgentName, agent: Agent, argv: string[], patient: Patient): Promise<Diagnosis[]> {
  const [program = ""] = argv;
  const [name = "rules", path = program] = [handlerNameOf(program), findProgram(program, patient.env)];
  const reinstall = reinstallCommand(host, name);
  const flaws = checkHandlerFile(name, path, patient, reinstall);
  if (flaws.length > 0) return flaws;
  const call = await testAgentCall(agent, argv).then(
    (proof) => pass(`${host}: ${proof}.`),
    (error: Error) => fail({ text: `${host}: the test call failed: ${error.message}`, fix: `run \`${reinstall}\`` }),
  );
  return name === "judge" ? [call, await checkModel(argv, patient, reinstall)] : [call];
}

function checkHidden(host: AgentName, { settings: { hiddenBy } }: Agent, { cwd }: Patient): Diagnosis[] {
  const ownFile = `${cwd}/${hiddenBy}`;
  if (!hiddenBy || !existsSync(ownFile) || mentionsUs(ownFile)) return [];
  return [fail({ text: `${host}: here ${ownFile} is read in place of the user's.`, fix: "copy the hook into it" })];
}

/** A hook from an earlier release is called for fewer tools, and not after a call. */
function checkGaps(host: AgentName, { events }: Agent, hooks: readonly Hook[], { env }: Patient): Diagnosis[] {
  const gaps = gapsIn(hooks, knownEvents(events, env, hooks));
  const text = `${host}: the hook is out of date: it is not called for ${gaps.join(", ")}.`;
  const reinstall = reinstallCommand(host, handlerNameOf(argvOf(hooks[0]?.command ?? "")[0] ?? "") ?? "rules");
  return gaps.length > 0 ? [fail({ text, fix: `run \`${reinstall}\`` })] : [];
}

export async function checkAgent(host: AgentName, patient: Patient): Promise<Diagnosis[]> {
  const agent = await loadAgent(host);
  const folder = agentFolder(agent, patient.places.home, patient.env);
  const files = folder ? hookFiles(agent, folder).filter(({ path }) => mentionsUs(path)) : [];
  const hooks = files.flatMap(({ path, format }) => format.hooks(format.read(path)));
  if (hooks.length === 0) return [];
  const results: Diagnosis[] = [];
  for (const argv of new Map(hooks.map(({ command }) => [argvOf(command).join(" "), argvOf(command)])).values()) {
    results.push(...(await checkHook(host, agent, argv, patient)));
  }
  return [
    ...results,
    ...checkGaps(host, agent, hooks, patient),
    ...checkHidden(host, agent, patient),
    ...checkOffSwitches(host, agent, hooks, patient),
  ];
}
