import { loadPolicy } from "../policy/load.ts";
import { describeProblem } from "../policy/problem.ts";
import { type Check, fail, pass, warn } from "./check.ts";

export const policyCheck: Check = {
  kind: "settings",
  async run({ places, cwd }) {
    const { problems, layers, profile, observe, killSwitch } = await loadPolicy(places, cwd);
    const results = problems.map((problem) =>
      fail({ text: describeProblem(problem), fix: "mend that, then run `secondlook policy check`" }),
    );
    if (observe) results.push(fail({ text: "Observe mode is on: no line is stopped.", fix: "set observe = false" }));
    if (killSwitch) results.push(warn({ text: "The kill switch is on: nearly every line is blocked." }));
    const files = layers.map(({ path }) => path).join(", ") || "the built-in rules";
    return results.length > 0 ? results : [pass(`Policy: ${files}, with the ${profile} profile.`)];
  },
};
