import type { Analysis } from "../engine/analysis.ts";
import type { Finding } from "../engine/finding.ts";
import { isProgram } from "../system/programs.ts";
import type { Caller, Decision, Line } from "./types.ts";

const UNKNOWN = "The policy refuses a line that is not a known command.";
const NEEDS_TRANSCRIPT = "To let passwords through, set command_hook_transcript=tail:20 in the terminal.";

/** These refuse whatever they do not recognise, and so would refuse any password. */
const refusesUnknown = ({ rule }: Finding) => rule.startsWith("mode.") && rule !== "mode.deny";

/** Unlike a rule, a regex may match a line without knowing what it is. */
const isBlind = (finding: Finding) => refusesUnknown(finding) || finding.rule.startsWith("pattern.");

export function looksLikeCommand({ invocations, errors }: Analysis, { env }: Caller): boolean {
  const { name, program = "" } = invocations.find(({ parent }) => !parent) ?? {};
  return errors.length === 0 && name?.kind === "literal" && (/^\.\.?\//.test(name.text) || isProgram(program, env));
}

/** The terminal sends passwords as if they were commands. They must get through, and never be shown or logged. */
export async function screenForPassword(
  decision: Decision,
  { command, transcript }: Line,
  caller: Caller,
): Promise<{ decision: Decision; isSecret: boolean }> {
  const { findings, analysis, verdict } = decision;
  if (caller.audience !== "terminal" || !findings.every(isBlind)) return { decision, isSecret: false };
  const isUnknown = !looksLikeCommand(analysis, caller);
  const [refusal] = findings;
  if (!refusal || !findings.every(refusesUnknown)) return { decision, isSecret: isUnknown };

  // A passphrase may well begin with a program's name, so every such refusal waits for the transcript.
  if (transcript === undefined)
    return { decision: { verdict: "need_transcript", findings: [], analysis }, isSecret: true };
  const { answersPasswordPrompt, isHiddenInput } = await import("../secrets/password-prompt.ts");
  if (answersPasswordPrompt(command, transcript))
    return { decision: { verdict: "allow", findings: [], analysis }, isSecret: true };
  if (!isUnknown && !isHiddenInput(command, transcript)) return { decision, isSecret: false };

  const reason = refusal.rule === "mode.kill-switch" ? refusal.reason : UNKNOWN;
  const message = [reason, refusal.advice, transcript === "" && NEEDS_TRANSCRIPT, `[${refusal.rule}]`]
    .filter(Boolean)
    .join(" ");
  return {
    decision: { verdict, message, findings: [{ rule: refusal.rule, verdict: refusal.verdict, reason }], analysis },
    isSecret: true,
  };
}
