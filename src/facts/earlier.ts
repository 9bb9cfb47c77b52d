import type { Analysis } from "../model/analysis.ts";
import { onlyReads } from "../programs/look-up.ts";
import type { Invocation } from "../syntax/shell/invocation.ts";

// A look-up sees the machine as it is before the line starts. These tell when the line itself changes the answer.

// Bounds the work for each command. A commit or a copy that lies further back is not seen, which can only raise a verdict.
const MOST_EARLIER = 100;

/** The commands that may run before one. */
export function commandsBefore(invocation: Invocation, { invocations }: Analysis): readonly Invocation[] {
  const place = Math.max(invocations.indexOf(invocation), 0);
  return invocations.slice(Math.max(place - MOST_EARLIER, 0), place);
}

/** The earlier commands that may change files or refs. With none, what a look-up finds still holds for this one. */
export function changersBefore(invocation: Invocation, analysis: Analysis): Invocation[] {
  const { invocations, effects } = analysis;
  if (invocations.indexOf(invocation) > MOST_EARLIER) return invocations.slice(0, MOST_EARLIER);
  const starters = new Set<Invocation>();
  for (let { parent } = invocation; parent; parent = parent.parent) starters.add(parent);
  const acting = effects.filter((effect) => !("target" in effect && effect.target.zone === "sink"));
  const actors = new Set(acting.map((effect) => effect.invocation));
  return commandsBefore(invocation, analysis).filter(
    (each) => actors.has(each) || !(starters.has(each) || onlyReads(each)),
  );
}
