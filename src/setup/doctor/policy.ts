import { describeStore } from "../../guard/copies/status.ts";
import { checkPolicy } from "../../policy/check.ts";
import { loadPolicy } from "../../policy/load.ts";
import { describeProblem } from "../../policy/problem.ts";
import { type Diagnosis, fail, type Patient, pass, warn } from "./check.ts";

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

export async function checkCopies({ places, cwd }: Patient): Promise<Diagnosis[]> {
  return [pass(describeStore(places, await loadPolicy(places, cwd)))];
}
