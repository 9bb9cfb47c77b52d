import { closestMatch } from "leven";

/** `Did you mean "x"?`, if one of the choices is near enough. A slip seldom changes the first letter. */
export function didYouMean(typed: string, choices: readonly string[]): string | undefined {
  const among = (some: readonly string[]) =>
    closestMatch(typed.slice(0, 100), some, { maxDistance: Math.max(2, typed.length / 3) });
  const closest = among(choices.filter((choice) => choice[0] === typed[0])) ?? among(choices);
  return closest && `Did you mean "${closest}"?`;
}
