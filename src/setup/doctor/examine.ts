import { AGENTS, SHELLS } from "../../hosts/names.ts";
import { checkAgent } from "./agents.ts";
import { type Check, type Diagnosis, fail, type Patient } from "./check.ts";
import { checkOpenCode } from "./opencode.ts";
import { checkCopies, checkCustomHandlers, checkPolicyFiles } from "./policy.ts";
import { checkShell } from "./shells.ts";
import { checkTerminal } from "./terminal.ts";

/** A host that is not in use has no results. */
const HOST_CHECKS: readonly Check[] = [
  checkTerminal,
  ...SHELLS.map((shell) => (patient: Patient) => checkShell(shell, patient)),
  ...AGENTS.map((agent) => (patient: Patient) => checkAgent(agent, patient)),
  checkOpenCode,
];

const SETTINGS_CHECKS: readonly Check[] = [checkPolicyFiles, checkCustomHandlers, checkCopies];

const NOT_INSTALLED = fail({
  text: "secondlook guards nothing yet: secure-terminal's command_hook is not set, and no shell or agent has a hook.",
  fix: "run `secondlook install` for secure-terminal, or `secondlook install --host NAME` for a shell or a coding agent",
});

/** One at a time, so that their timings are true. */
async function runChecks(checks: readonly Check[], patient: Patient): Promise<Diagnosis[]> {
  const results: Diagnosis[] = [];
  const unfinished = (error: Error) => [fail({ text: `A check could not finish: ${error.message}` })];
  for (const check of checks) results.push(...(await check(patient).catch(unfinished)));
  return results;
}

/** Looks for every way of being silently unprotected. */
export async function examine(patient: Patient): Promise<Diagnosis[]> {
  const hosts = await runChecks(HOST_CHECKS, patient);
  return [...(hosts.length > 0 ? hosts : [NOT_INSTALLED]), ...(await runChecks(SETTINGS_CHECKS, patient))];
}
