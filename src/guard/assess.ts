import { isProgram } from "../base/os/programs.ts";
import { findRisks } from "../engine/find-risks.ts";
import type { Analysis } from "../model/analysis.ts";
import type { Caller } from "../model/caller.ts";
import { type Finding, letPassIfSpared } from "../model/finding.ts";
import { DEFAULT_POLICY, type Policy } from "../policy/policy.ts";
import type { GuardOptions } from "./types.ts";

/** The parts of a judgment that need no waiting, for one caller under one policy. */
export interface Assessor {
  /** What the built-in rules find. */
  risks(analysis: Analysis): readonly Finding[];
  /** What the policy makes of that. */
  underPolicy(analysis: Analysis, found: readonly Finding[]): readonly Finding[];
}

/** A person may change the guard after a second look. An agent may not, even where its host could ask. */
const forAgent = (finding: Finding): Finding => (finding.guardsSelf ? { ...finding, verdict: "block" } : finding);

export async function assessorFor(policy: Policy, caller: Caller, options: GuardOptions = {}): Promise<Assessor> {
  // Even with no policy file, a judge that blocks must leave a person the commands that repair it.
  const enforcer =
    policy === DEFAULT_POLICY && !options.secondOpinion ? undefined : await import("../policy/enforce.ts");
  const hasTags = policy.layers.some(({ exception }) => exception?.some(({ runs }) => runs?.includes(" #")));
  const fingerprint = hasTags
    ? (await import("./state/fingerprint.ts")).fingerprint.bind(null, caller.places)
    : undefined;
  const letPassIfAnswered = (finding: Finding): Finding =>
    caller.wasAnswered?.(finding) ? { ...finding, verdict: "allow" } : finding;
  return {
    risks(analysis) {
      const findings = findRisks(analysis, (name) => isProgram(name, caller.env));
      return caller.audience === "agent" ? findings.map(forAgent) : findings;
    },
    underPolicy(analysis, found) {
      const findings = enforcer?.enforce(policy, analysis, found, caller, fingerprint) ?? found;
      return (policy.profile === "default" ? findings.map(letPassIfSpared) : findings).map(letPassIfAnswered);
    },
  };
}
