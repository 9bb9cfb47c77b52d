import { agentChecks } from "./agents.ts";
import { type Check, fail, type Patient, type Result } from "./check.ts";
import { openCodeCheck } from "./opencode.ts";
import { policyCheck } from "./policy.ts";
import { terminalCheck } from "./terminal.ts";

const CHECKS: readonly Check[] = [terminalCheck, policyCheck, ...agentChecks, openCodeCheck];

const NOT_INSTALLED = fail({
  text: "secondlook guards nothing yet: command_hook is not set, and no other host has a hook.",
  fix: "run `secondlook install` for secure-terminal, or `secondlook install --host NAME` for a coding agent",
});

async function resultsOf(check: Check, patient: Patient): Promise<readonly Result[]> {
  try {
    return await check.run(patient);
  } catch (error) {
    return [fail({ text: `A check could not finish: ${(error as Error).message}` })];
  }
}

/** Looks for every way of being silently unprotected. One check at a time, so that their timings are true. */
export async function examine(patient: Patient): Promise<Result[]> {
  const results: Result[] = [];
  let hostInUse = false;
  for (const check of CHECKS) {
    const found = await resultsOf(check, patient);
    hostInUse ||= check.kind === "host" && found.length > 0;
    results.push(...found);
  }
  return hostInUse ? results : [NOT_INSTALLED, ...results];
}
