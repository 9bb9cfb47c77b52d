import { statIfPresent } from "../base/os/files.ts";
import type { Places } from "../base/os/places.ts";
import { analyse } from "../engine/analyse.ts";
import { customMatches } from "./custom.ts";
import { loadPolicy } from "./load.ts";
import { located, type Mistake } from "./mistakes/locate.ts";
import { findUnknownIds } from "./mistakes/unknown-ids.ts";
import type { Layer, Policy } from "./policy.ts";
import type { Problem } from "./problem.ts";

/** Each example, with a mistake if it comes out wrong. */
function runExamples({ custom = [] }: Layer, home: string | undefined): (Mistake | undefined)[] {
  return custom.flatMap((rule, index) =>
    (["matches", "ignores"] as const).flatMap((key) =>
      (rule[key] ?? []).map((line) => {
        const matched = analyse(line, { cwd: "", home }).invocations.some((each) => customMatches(rule, each));
        const message = `"${rule.id}" ${matched ? "flags" : "does not flag"} its example "${line}"`;
        const fix = "Change its program, subcommand or flags, or the example.";
        return matched === (key === "matches") ? undefined : { at: ["custom", index, key], message, fix };
      }),
    ),
  );
}

function missingSandbox({ sandbox, layers }: Policy): Problem[] {
  const file = layers.findLast(({ scope }) => scope !== "project")?.path;
  if (!sandbox || !file || statIfPresent(sandbox)?.isDirectory()) return [];
  return [{ file, message: `the sandbox ${sandbox} is not a folder`, fix: "Create it, or correct the path." }];
}

/** The problems that loading finds, and those that take too long to look for on every line. */
export async function checkPolicy(
  places: Places,
  cwd: string,
): Promise<{ policy: Policy; problems: Problem[]; examples: number }> {
  const policy = await loadPolicy(places, cwd);
  const problems = [...policy.problems, ...findUnknownIds(policy), ...missingSandbox(policy)];
  let examples = 0;
  for (const layer of policy.layers) {
    const results = runExamples(layer, places.home);
    examples += results.length;
    const mistakes = results.filter((result) => result !== undefined);
    problems.push(...located(mistakes, layer.path));
  }
  return { policy, problems, examples };
}
