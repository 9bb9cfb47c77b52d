// What is checked of a handler, whichever host calls it. `reinstall` is the command that would repair it.
import { existsSync } from "node:fs";
import { statIfPresent } from "../../base/os/files.ts";
import { isProgram } from "../../base/os/programs.ts";
import { readFlags } from "../../hosts/flags.ts";
import { chooseBackend, describeBackend } from "../../judge/backend.ts";
import { loadPolicy } from "../../policy/load.ts";
import type { HandlerName } from "../executables.ts";
import { isStale } from "../handlers.ts";
import { testCall } from "../test-call.ts";
import { type Diagnosis, fail, type Patient, pass } from "./check.ts";

export const reinstallCommand = (host: string, name: HandlerName): string =>
  `secondlook install --host ${host}${name === "judge" ? " --judge" : ""}`;

export function checkHandlerFile(name: HandlerName, path: string, { places }: Patient, reinstall: string): Diagnosis[] {
  const flaw = (what: string) => [fail({ text: `The handler ${path} ${what}.`, fix: `run \`${reinstall}\`` })];
  const stats = statIfPresent(path);
  if (!stats?.isFile()) return flaw("is missing");
  if (!(stats.mode & 0o111)) return flaw("is not executable");
  return isStale(name, path, places) ? flaw("is stale: it is not this secondlook's build") : [];
}

/** Whether the judge started as `argv` has a model to ask. */
export async function checkModel(argv: readonly string[], { places, env }: Patient, reinstall: string) {
  const backend = chooseBackend(await loadPolicy(places, ""), env, readFlags(argv).modelCommand);
  const exists = (program: string) => (program.includes("/") ? existsSync(program) : isProgram(program, env));
  if (backend.kind === "command" && !exists(backend.program)) {
    const text = `The judge's model program, ${backend.program}, is missing.`;
    return fail({ text, fix: `install it, or name another model in policy.toml, and run \`${reinstall}\`` });
  }
  return pass(`The judge asks ${describeBackend(backend)}. Try it with \`secondlook judge eval\`.`);
}

export async function checkCall(argv: readonly string[], reinstall: string, timeout?: number): Promise<Diagnosis> {
  try {
    const { summary, dangerous } = await testCall(argv, timeout);
    if (dangerous.verdict !== "allow") return pass(summary);
    const fix = "turn off observe mode, or the setting in policy.toml that allows that line";
    return fail({ text: `${summary}\n${dangerous.message}`.trim(), fix });
  } catch (error) {
    return fail({ text: `The test call failed: ${(error as Error).message}`, fix: `run \`${reinstall}\`` });
  }
}
