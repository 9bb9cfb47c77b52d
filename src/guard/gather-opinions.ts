import type { Finding } from "../model/finding.ts";
import { isObjection } from "./notes.ts";
import { askSecondOpinion } from "./second-opinion.ts";
import type { GuardOptions, Occasion, Opinion } from "./types.ts";

/** What others say of a line, beside `ours`. They can only add to it. */
export async function gatherOpinions(
  { analysis, policy, caller }: Occasion,
  ours: readonly Finding[],
  secondOpinion: GuardOptions["secondOpinion"],
): Promise<Opinion> {
  if (!secondOpinion || ours.some(isObjection)) return { findings: [] };
  return askSecondOpinion(secondOpinion, analysis, policy, caller);
}
