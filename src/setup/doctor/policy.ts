import { gapsAround } from "../../guard/checkpoints/coverage.ts";
import { damagedCopies, describeStore } from "../../guard/copies/status.ts";
import { callCustomHandler, nameOfHandler } from "../../guard/handlers/call.ts";
import { checkPolicy } from "../../policy/check.ts";
import { loadPolicy } from "../../policy/load.ts";
import { describeProblem } from "../../policy/problem.ts";
import { type Diagnosis, fail, type Patient, pass, warn } from "./check.ts";

const HANDLER_SECONDS = 5;

export async function checkPolicyFiles({ places, cwd }: Patient): Promise<Diagnosis[]> {
  const { policy, problems } = await checkPolicy(places, cwd);
  const { layers, profile, observe, killSwitch } = policy;
  const results = problems.map((problem) =>
    fail({ text: describeProblem(problem), fix: "mend that, then run `secondlook policy check`" }),
  );
  if (observe) results.push(fail({ text: "Observe mode is on: no line is stopped.", fix: "set observe = false" }));
  if (killSwitch) results.push(warn({ text: "The kill switch is on: nearly every line is blocked." }));
  const files = layers.map(({ path }) => path).join(", ") || "the built-in rules";
  return results.length > 0 ? results : [pass(`Policy: ${files}, with the ${profile} profile.`)];
}

export async function checkCopies(patient: Patient): Promise<Diagnosis[]> {
  const { places, cwd } = patient;
  const policy = await loadPolicy(places, cwd);
  const gaps = policy.undo && policy.checkpoints && cwd ? gapsAround(cwd, patient) : [];
  const damage = damagedCopies(places).map(({ id }) =>
    fail({
      text: `The copy ${id} is damaged, so undo cannot put all of it back.`,
      fix: `run \`secondlook undo ${id}\` for what is left of it, or \`secondlook undo --purge ${id}\``,
    }),
  );
  return [...[...describeStore(places, policy), ...gaps].map(pass), ...damage];
}

/** Sends each `[[handler]]` one harmless line. */
export async function checkCustomHandlers(patient: Patient): Promise<Diagnosis[]> {
  const { places, cwd } = patient;
  const line = { command: "ls", cwd, transcript: "" };
  const results: Diagnosis[] = [];
  for (const handler of (await loadPolicy(places, cwd)).handlers) {
    const [name, started] = [nameOfHandler(handler), performance.now()];
    const result = await callCustomHandler(handler, line, patient, HANDLER_SECONDS).then(
      ({ verdict }) =>
        pass(`The handler ${name} answers ${verdict} to \`ls\` in ${Math.round(performance.now() - started)} ms.`),
      (error: Error) =>
        fail({
          text: `The handler ${name} failed: ${error.message}.`,
          fix: `try \`secondlook conform -- ${handler}\``,
        }),
    );
    results.push(result);
  }
  return results;
}
