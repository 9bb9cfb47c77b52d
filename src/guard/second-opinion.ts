import type { Analysis } from "../model/analysis.ts";
import type { Caller } from "../model/caller.ts";
import type { Policy } from "../policy/policy.ts";
import { isLeaving } from "../policy/way-out.ts";
import type { GuardOptions, Opinion } from "./types.ts";

/** Asks, unless a person is only leaving. The findings then meet the policy, as those of a rule do. */
export async function askSecondOpinion(
  ask: NonNullable<GuardOptions["secondOpinion"]>,
  analysis: Analysis,
  policy: Policy,
  caller: Caller,
): Promise<Opinion> {
  const opinion = caller.audience !== "agent" && isLeaving(analysis) ? { findings: [] } : await ask(analysis, policy);
  if (opinion === "need_transcript" || opinion.findings.length === 0) return opinion;
  const { enforce } = await import("../policy/enforce.ts");
  return { ...opinion, findings: enforce(policy, analysis, opinion.findings, caller) };
}
