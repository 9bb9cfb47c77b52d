import type { Caller } from "../model/caller.ts";
import type { Policy } from "../policy/policy.ts";
import { noteProblems } from "../policy/problem.ts";
import { type AuditRecord, WITHHELD } from "./log/record.ts";
import { writeAudit } from "./log/write.ts";
import { withNotes } from "./notes.ts";
import { usePass } from "./passes.ts";
import { screenForPassword } from "./passwords.ts";
import type { Decision, Line } from "./types.ts";

async function waiver(line: Line, caller: Caller, policy: Policy): Promise<AuditRecord["waived"]> {
  if (policy.observe) return "observe";
  const mayHavePass = caller.audience !== "agent" && !policy.locked;
  return mayHavePass && (await usePass(caller.places, line.command, { spend: !caller.preview })) ? "pass" : undefined;
}

async function noteUnknownIds(policy: Policy): Promise<string | undefined> {
  if (!policy.layers.some(({ rules, exception }) => rules ?? exception)) return undefined;
  return noteProblems((await import("../policy/mistakes/unknown-ids.ts")).findUnknownIds(policy));
}

/** What becomes of a line that was not allowed: it may be a password, be only observed or have a pass, and is logged. */
export async function settle(flagged: Decision, line: Line, caller: Caller, policy: Policy): Promise<Decision> {
  const { decision, isSecret } = await screenForPassword(flagged, line, caller);
  const { verdict, findings, analysis, message } = decision;
  if (verdict === "allow" || verdict === "need_transcript") return decision;

  const waived = await waiver(line, caller, policy);
  if (policy.audit && !caller.preview) {
    const rules = [...new Set(findings.map(({ rule }) => rule))];
    const text = isSecret ? WITHHELD : { command: line.command, reason: findings[0]?.reason ?? "" };
    writeAudit(caller, { host: caller.host, cwd: line.cwd, verdict, waived, rules, ...text });
  }
  if (!waived) return withNotes(decision, await noteUnknownIds(policy));
  return {
    verdict: "allow",
    message: `${waived === "pass" ? "Let through by your pass" : `Would ${verdict}`}: ${message}`,
    findings,
    analysis,
  };
}
