import { applyActions } from "../effects/actions.ts";
import { Collector } from "../effects/collector.ts";
import { deriveEffects } from "../effects/derive.ts";
import type { Effect } from "../effects/effect.ts";
import { surroundings } from "../effects/targets.ts";
import { readBareLine } from "../readers/read.ts";
import type { Invocation } from "../shell/invocation.ts";
import type { Budget } from "../shell/limits.ts";
import { normalise } from "../shell/paths.ts";
import { walkLine } from "../shell/walk.ts";
import { unwrap } from "../shell/wrappers/unwrap.ts";
import type { Analysis, Context } from "./analysis.ts";

// With HOME unset, `~` must still be a home folder.
const SOME_HOME = "/home/USER";

const endsInBackslash = (line: string) => line.endsWith("\\") && !line.endsWith("\\\\");

/** Stages 1 to 4. Pure. */
export function analyse(line: string, context: Context, budget?: Budget): Analysis {
  const home = context.home && context.home !== "/" ? normalise(context.home) : SOME_HOME;
  const cwd = context.cwd.startsWith("/") ? normalise(context.cwd) : undefined;
  const around = surroundings(cwd, home, budget);
  const invocations: Invocation[] = [];
  const effects: Effect[] = [];
  const collector = (invocation: Invocation) => new Collector(invocation, around, effects);

  const continues = endsInBackslash(line);
  const { errors, limit } = walkLine(continues ? line.slice(0, -1) : line, cwd, around, {
    invoked(invocation) {
      invocations.push(invocation);
      return [...deriveEffects(collector(invocation)), ...unwrap(invocation, around)];
    },
    multiplied: (invocation) => effects.push({ kind: "shape", shape: "fork-bomb", invocation }),
    // The line may be going to a database client or an interpreter instead of a shell.
    readAsOtherLanguage: (invocation) => applyActions(readBareLine(line), collector(invocation)),
  });

  const last = invocations.at(-1);
  // Behind `;` or `&&`, the next line adds nothing to the last command.
  const isOpen =
    (continues && !/[;&]$/.test(line.slice(0, -1).trimEnd())) ||
    errors.some((error) => /^(?:unterminated|expected command after '\|)/.test(error));
  if (last && isOpen) effects.push({ kind: "shape", shape: "unfinished", invocation: last });
  return { cwd: context.cwd, home: context.home, line, invocations, effects, errors, limit };
}
