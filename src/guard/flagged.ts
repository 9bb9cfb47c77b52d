import type { Policy } from "../policy/policy.ts";
import { noteProblems } from "../policy/problem.ts";
import { isNested } from "./handlers/nested.ts";
import { alwaysFor, grantsPass, rememberFlagged } from "./last-flagged.ts";
import { WITHHELD } from "./log/record.ts";
import { writeAudit } from "./log/write.ts";
import { announceBlock, withNotes } from "./notes.ts";
import { waiverFor } from "./passes.ts";
import { screenForPassword } from "./passwords.ts";
import type { Decision, Occasion } from "./types.ts";

async function noteUnknownIds(policy: Policy): Promise<string | undefined> {
  if (!policy.layers.some(({ rules, exception }) => rules ?? exception)) return undefined;
  return noteProblems((await import("../policy/mistakes/unknown-ids.ts")).findUnknownIds(policy));
}

function wayPastBlock({ policy, caller, analysis }: Occasion, isSecret: boolean): string {
  if (policy.locked) return "The system's policy is locked: only an administrator can let it run.";
  // Such a line is not kept for --last.
  const which = isSecret || caller.preview || grantsPass(analysis) ? "--once 'LINE'" : "--last";
  return `To run it anyway: secondlook allow ${which}, then the line again.`;
}

/** Tells a person how to get past the verdict, and makes ready for that. */
function withWaysPast(decision: Decision, occasion: Occasion, isSecret: boolean): Decision {
  const { caller, policy } = occasion;
  const always = isSecret || policy.locked ? undefined : alwaysFor(occasion, decision.findings);
  if (!caller.preview) rememberFlagged(occasion, always);
  if (decision.verdict === "ask")
    return always && "exceptions" in always ? { ...decision, always: always.exceptions } : decision;
  // The terminal shows a block's message as it shows a note: in its status bar, with nothing around it.
  const announced = caller.audience === "terminal" ? announceBlock(decision) : decision;
  return withNotes(announced, wayPastBlock(occasion, isSecret));
}

async function conclude(flagged: Decision, occasion: Occasion): Promise<Decision> {
  const { line, caller, policy } = occasion;
  const { decision, isSecret } = await screenForPassword(flagged, line, caller);
  const { verdict, findings, analysis, message } = decision;
  if (verdict === "allow" || verdict === "need_transcript" || isNested(caller)) return decision;

  const waived = waiverFor(occasion, { spend: !caller.preview });
  if (policy.audit && !caller.preview) {
    const rules = [...new Set(findings.map(({ rule }) => rule))];
    const text = isSecret ? WITHHELD : { command: line.command, reason: findings[0]?.reason ?? "" };
    writeAudit(caller, { host: caller.host, cwd: line.cwd, verdict, waived, rules, ...text });
  }
  if (waived) {
    const why = waived === "pass" ? "Let through by your pass" : `Would ${verdict}`;
    return { verdict: "allow", message: `${why}: ${message}`, findings, analysis };
  }
  const final = caller.audience === "agent" ? decision : withWaysPast(decision, occasion, isSecret);
  return withNotes(final, await noteUnknownIds(policy));
}

/**
 * What becomes of a line that was not allowed: it may be a password, be only observed or have a pass, and is logged.
 * A fault here must not become the handler's, which could allow the line.
 */
export const settle = (flagged: Decision, occasion: Occasion): Promise<Decision> =>
  conclude(flagged, occasion).catch(() => flagged);
