import { oncePer } from "../base/memory.ts";
import type { Analysis } from "../model/analysis.ts";
import { onlyReads } from "../programs/look-up.ts";
import type { Invocation } from "../syntax/shell/invocation.ts";

// A look-up sees the machine as it is before the line starts. These tell when the line itself changes the answer.

// Bounds the work for each command. A commit or a copy that lies further back is not seen, which can only raise a verdict.
const MOST_EARLIER = 100;

const indexOf = oncePer(({ invocations, effects }: Analysis) => {
  const acting = effects.filter((effect) => !("target" in effect && effect.target.zone === "sink"));
  return {
    places: new Map(invocations.map((invocation, place) => [invocation, place])),
    actors: new Set(acting.map((effect) => effect.invocation)),
  };
});

const placeOf = (invocation: Invocation, analysis: Analysis) => indexOf(analysis).places.get(invocation) ?? 0;

/** The commands that may run before one. */
export function commandsBefore(invocation: Invocation, analysis: Analysis): readonly Invocation[] {
  const place = placeOf(invocation, analysis);
  return analysis.invocations.slice(Math.max(place - MOST_EARLIER, 0), place);
}

/** More commands run before this one than `commandsBefore` gives. */
export const isFarDown = (invocation: Invocation, analysis: Analysis): boolean =>
  placeOf(invocation, analysis) > MOST_EARLIER;

/** The earlier commands that may change files or refs. With none, what a look-up finds still holds for this one. */
export function changersBefore(invocation: Invocation, analysis: Analysis): readonly Invocation[] {
  const earlier = commandsBefore(invocation, analysis);
  if (isFarDown(invocation, analysis)) return earlier;
  const starters = new Set<Invocation>();
  for (let { parent } = invocation; parent; parent = parent.parent) starters.add(parent);
  return earlier.filter((each) => indexOf(analysis).actors.has(each) || !(starters.has(each) || onlyReads(each)));
}
