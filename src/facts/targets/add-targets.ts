import type { Analysis } from "../../model/analysis.ts";
import type { Finding } from "../../model/finding.ts";
import type { TargetPatterns } from "../../model/target.ts";
import { describedCall } from "../../programs/look-up.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import type { Probe } from "../probe.ts";
import { withFailure } from "../rules.ts";
import { actOf, actOfEffect, unseenStatements, usesOf } from "./acts.ts";

// This file is loaded for every line. It only decides whether the look-up is needed.

/** Whether the line changes something, and has a target that this could be on. */
function needsTargets({ invocations, effects, login }: Analysis, findings: readonly Finding[]): boolean {
  const isHosted = ({ machine }: Invocation) => machine !== "local" || login !== undefined;
  const reaches = (invocation: Invocation) =>
    describedCall(invocation)?.program.reaches !== undefined && usesOf(invocation).some((use) => use.reaches);
  const hasTarget = (invocation: Invocation) => isHosted(invocation) || reaches(invocation);
  const mayChange = (invocation: Invocation) => actOf(invocation) || unseenStatements(invocation).length > 0;
  return (
    findings.some(({ invocation, effect }) => invocation && (effect?.kind === "data" || hasTarget(invocation))) ||
    invocations.some((invocation) => hasTarget(invocation) && mayChange(invocation)) ||
    effects.some((effect) => (effect.kind === "data" ? hasTarget : isHosted)(effect.invocation) && actOfEffect(effect))
  );
}

/** Names each finding's target, spares those on a disposable one, and asks about changes to production. */
export async function addTargets(
  analysis: Analysis,
  findings: readonly Finding[],
  patterns: TargetPatterns,
  openProbe: () => Promise<Probe>,
): Promise<readonly Finding[]> {
  if (!needsTargets(analysis, findings)) return findings;
  const { judgeByTargets } = await import("./judge.ts");
  return judgeByTargets(findings, { analysis, patterns, probe: await openProbe() }).catch(() => withFailure(findings));
}
