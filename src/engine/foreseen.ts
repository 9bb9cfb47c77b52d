import type { Analysis } from "../model/analysis.ts";
import type { Effect, PlacedPath } from "../model/effect.ts";
import { isComplete } from "../programs/complete.ts";
import { findShellTrick } from "../programs/shell/variables.ts";

const isPlaced = ({ zone, path, word, search }: PlacedPath) =>
  zone === "sink" || (path !== undefined && word.kind !== "unknown" && !search);

function isWorkedOut(effect: Effect): boolean {
  if (!("target" in effect) || !isPlaced(effect.target)) return false;
  // Of the files that a pattern moves or copies, two may land on one name.
  return effect.kind !== "write" || (effect.transfer?.sources ?? []).every(({ kind }) => kind === "literal");
}

/** Whether the line's effects are all that it can do to files. Any other line gets a checkpoint. */
export function isFullyForeseen({ line, invocations, optional, effects, errors, limit }: Analysis): boolean {
  const isReadWhole = errors.length === 0 && !limit && optional.length === 0;
  return isReadWhole && invocations.every(isComplete) && effects.every(isWorkedOut) && !findShellTrick(line);
}
