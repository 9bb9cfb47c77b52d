import { openProbe } from "../facts/probe.ts";
import { type Analysis, asTyped } from "../model/analysis.ts";
import type { Caller } from "../model/caller.ts";
import type { Finding } from "../model/finding.ts";
import type { Fingerprint } from "./exceptions.ts";
import { applyLayers } from "./layers.ts";
import { findDenied, findRefusal } from "./modes/refuse.ts";
import type { Policy } from "./policy.ts";
import { isLeaving, isRepair, isWayOut } from "./way-out.ts";

// A repository chooses both its patterns and its files' names, and must not run the handler into its timeout.
const MOST_MILLISECONDS = 400;

const change = (findings: readonly Finding[], from: Finding["verdict"], to: Finding["verdict"]) =>
  findings.map((finding) => (finding.verdict === from ? { ...finding, verdict: to } : finding));

/** What the policy makes of a line and of what the rules found in it. A mode's refusal comes first. */
export function enforce(
  policy: Policy,
  analysis: Analysis,
  found: readonly Finding[],
  caller: Caller,
  fingerprint?: Fingerprint,
): readonly Finding[] {
  const probe = openProbe(caller, MOST_MILLISECONDS);
  const isPerson = caller.audience !== "agent";
  const listed = isPerson ? analysis.invocations.filter((invocation) => !isWayOut(invocation)) : analysis.invocations;
  const typed = listed.filter(({ script }) => !script);
  const refusal = findRefusal(policy, asTyped(analysis), typed, probe) ?? findDenied(policy, listed);

  const applyFiles = () => {
    const all = [...found, ...(policy.matchPatterns?.(analysis.line) ?? [])];
    return applyLayers(policy.layers, all, analysis, probe, fingerprint);
  };
  const own = isPerson && isLeaving(analysis) ? found : applyFiles();
  const findings = refusal ? [refusal, ...own] : own;
  if (isPerson && !policy.locked && findings.length > 0 && isRepair(analysis)) return change(findings, "block", "ask");
  return policy.profile === "default" ? findings : change(findings, "ask", "block");
}
