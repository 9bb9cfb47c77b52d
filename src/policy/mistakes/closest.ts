import { closestMatch } from "leven";

/** `Did you mean "x"?`, if one of the choices is near enough. */
export function didYouMean(typed: string, choices: readonly string[]): string | undefined {
  const closest = closestMatch(typed.slice(0, 100), choices, { maxDistance: Math.max(2, typed.length / 3) });
  return closest && `Did you mean "${closest}"?`;
}
