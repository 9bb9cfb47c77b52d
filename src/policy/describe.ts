import { stringify } from "smol-toml";
import { oneLine } from "../base/text.ts";
import type { Layer, Policy } from "./policy.ts";
import { describeProblem } from "./problem.ts";

const toml = (table: object) => stringify(table).trim();

function describeLayer({ scope, path, mayLoosen, ...tables }: Layer): string {
  return `# From the ${scope} file ${oneLine(path)}${mayLoosen ? "" : " (can only tighten)"}\n${toml(tables)}`.trim();
}

/** The merged settings, then each file's rules and paths. `[judge]` is left out, as its headers may hold a key. */
export function describePolicy(policy: Policy): string {
  const { profile, locked, observe, audit, undo, targets, killSwitch, deny, allowOnly, sandbox, readOnlyExtra } =
    policy;
  const modes = { kill_switch: killSwitch, deny, allow_only: allowOnly, sandbox, read_only_extra: readOnlyExtra };
  return [
    toml({
      profile,
      locked,
      observe,
      audit,
      undo,
      checkpoints: policy.checkpoints,
      ...modes,
      targets,
      handler: policy.handlers.map((command) => ({ command })),
    }),
    ...policy.layers.map(describeLayer),
    ...policy.problems.map((problem) => `# Mistake: ${describeProblem(problem)}`),
  ].join("\n\n");
}
