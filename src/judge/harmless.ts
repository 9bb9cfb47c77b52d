import type { Analysis } from "../model/analysis.ts";
import type { Effect, PlacedPath } from "../model/effect.ts";
import { whyNotReadOnly } from "../policy/read-only/prove.ts";
import type { Invocation } from "../syntax/shell/invocation.ts";
import { isEveryday } from "./everyday.ts";

/** A hidden file or folder may be settings or hooks that run later. */
const isWorkFile = ({ zone, word }: PlacedPath) =>
  /^(?:tree|in-tree|temp|temp-folder)$/.test(zone) && word.kind !== "unknown" && !/(?:^|\/)\.[^./]/.test(word.text);

const isSavedOutput = (effect: Effect) =>
  effect.kind === "write" &&
  effect.redirected &&
  isWorkFile(effect.target) &&
  /\.(?:log|out|txt|csv|tsv|md|diff|patch)$/.test(effect.target.word.text);

const staysInWork = (effect: Effect) =>
  "target" in effect && isWorkFile(effect.target) && (effect.kind !== "move" || isWorkFile(effect.destination));

/**
 * Is there nothing for a model to judge? It is so when the line is provably read-only once its everyday commands,
 * those that `isTrusted`, and its saved output are left out. Their variables and other redirects still count.
 */
export function isHarmless(analysis: Analysis, isTrusted: (invocation: Invocation) => boolean = () => false): boolean {
  const savedOutput = new Set(
    analysis.effects.filter(isSavedOutput).map((effect) => "target" in effect && effect.target.word),
  );
  const rest = (invocation: Invocation): Invocation => ({
    ...invocation,
    ...((isEveryday(invocation) || isTrusted(invocation)) && { name: undefined, program: "", args: [] }),
    redirects: invocation.redirects.filter(({ target }) => !savedOutput.has(target)),
  });
  const isExcused = (effect: Effect) =>
    effect.kind === "write" && effect.redirected
      ? isSavedOutput(effect)
      : isTrusted(effect.invocation) || (isEveryday(effect.invocation) && staysInWork(effect));

  const effects = analysis.effects.filter((effect) => !isExcused(effect));
  return !whyNotReadOnly({ ...analysis, invocations: analysis.invocations.map(rest), effects });
}
