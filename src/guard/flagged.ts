import { withFailure } from "../facts/rules.ts";
import type { Policy } from "../policy/policy.ts";
import { noteProblems } from "../policy/problem.ts";
import { isNested } from "./handlers/nested.ts";
import { WITHHELD } from "./log/record.ts";
import { writeAudit } from "./log/write.ts";
import { withNotes } from "./notes.ts";
import { waiverFor } from "./passes.ts";
import { screenForPassword } from "./passwords.ts";
import { withoutPatchContent } from "./secrets/patches.ts";
import type { Decision, Occasion } from "./types.ts";
import { withWaysPast } from "./ways-past.ts";

async function noteUnknownIds(policy: Policy): Promise<string | undefined> {
  if (!policy.layers.some(({ rules, exception }) => rules ?? exception)) return undefined;
  return noteProblems((await import("../policy/mistakes/unknown-ids.ts")).findUnknownIds(policy));
}

async function conclude(flagged: Decision, occasion: Occasion): Promise<Decision> {
  const { line, caller, policy } = occasion;
  const { decision, isSecret } = await screenForPassword(flagged, line, caller);
  const { verdict, findings, analysis, message, noteOnCopy } = decision;
  if (verdict === "allow" || verdict === "need_transcript" || isNested(caller)) return decision;

  const waived = waiverFor(occasion, { spend: !caller.preview, findings });
  // The terminal has logged this line, and said that it had a pass.
  if (waived === "handed-on") return { verdict: "allow", findings, analysis };
  if (policy.audit && !caller.preview) {
    const rules = [...new Set(findings.map(({ rule }) => rule))];
    const text = isSecret
      ? WITHHELD
      : { command: withoutPatchContent(line.command, analysis), reason: findings[0]?.reason ?? "" };
    writeAudit(caller, { host: caller.host, tool: line.mcpTool, cwd: line.cwd, verdict, waived, rules, ...text });
  }
  if (waived) {
    const why = waived === "pass" ? "Let through by your pass" : `Would ${verdict}`;
    return { verdict: "allow", message: `${why}: ${message}`, noteOnCopy, findings, analysis };
  }
  const final = caller.audience === "agent" ? decision : withWaysPast(decision, occasion, isSecret);
  return withNotes(final, await noteUnknownIds(policy));
}

/**
 * What becomes of a line that was not allowed: it may be a password, be only observed or have a pass, and is logged.
 * A fault here must not become the handler's, which could allow the line.
 */
export const settle = (flagged: Decision, occasion: Occasion): Promise<Decision> =>
  conclude(flagged, occasion).catch(() => ({ ...flagged, findings: withFailure(flagged.findings) }));
