import { oncePer } from "../base/memory.ts";
import { type Analysis, effectsOf } from "../model/analysis.ts";
import type { Effect } from "../model/effect.ts";
import { onlyReads } from "../programs/look-up.ts";
import type { Invocation } from "../syntax/shell/invocation.ts";

// A look-up sees the machine as it is before the line starts. These tell when the line itself changes the answer.

// Bounds the work for each command. A commit or a copy that lies further back is not seen, which can only raise a verdict.
const MOST_EARLIER = 100;

const placesIn = oncePer(({ invocations }: Analysis) => new Map(invocations.map((each, place) => [each, place])));

const placeOf = (invocation: Invocation, analysis: Analysis) => placesIn(analysis).get(invocation) ?? 0;

const acts = (effect: Effect) => !("target" in effect && effect.target.zone === "sink");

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
  return earlier.filter((each) => effectsOf(each, analysis).some(acts) || !(starters.has(each) || onlyReads(each)));
}
