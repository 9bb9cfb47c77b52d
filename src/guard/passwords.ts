import type { Analysis } from "../model/analysis.ts";
import type { Caller } from "../model/caller.ts";
import type { Finding } from "../model/finding.ts";
import { hasRules } from "../programs/look-up.ts";
import { readBareLine } from "../syntax/readers/read.ts";
import { isOneWord, startsWithProgram } from "./real-program.ts";
import type { Decision, Line } from "./types.ts";

const UNKNOWN = "The policy refuses a line that is not a known command.";
const NEEDS_TRANSCRIPT = "To let passwords through, set command_hook_transcript=tail:40 in the terminal.";

/** These refuse whatever they do not recognise, and so would refuse any password. */
const refusesUnknown = ({ restsOn }: Finding) => restsOn === "not-being-listed" || restsOn === "nothing";

/** Unlike a rule, a regex or a custom handler may object to a line without knowing what it is. */
const isBlind = (finding: Finding) => refusesUnknown(finding) || finding.restsOn === "text";

/** The policy names the program, so it is one, installed or not. */
const namesProgram = ({ restsOn }: Finding) => restsOn === "named-program";

const looksLikeCommand = (analysis: Analysis, caller: Caller) =>
  (analysis.errors.length === 0 && startsWithProgram(analysis, caller, hasRules)) ||
  (!analysis.limit && readBareLine(analysis.line).length > 0);

/**
 * A line that is no command may be a password if it was flagged only for being unknown, or if it is one word that a
 * rule happens to match, such as `P@ss|sh`.
 */
export function mayBePassword(analysis: Analysis, findings: readonly Finding[], caller: Caller): boolean {
  const isFlaggedByChance = findings.every(isBlind) || isOneWord(analysis.line);
  return isFlaggedByChance && !findings.some(namesProgram) && !looksLikeCommand(analysis, caller);
}

/** A mode's refusal quotes the line, so a line that may be a password gets a message that does not. */
function withoutQuotes(decision: Decision, transcript: string | undefined): Decision {
  const { verdict, findings, analysis } = decision;
  const refusal = findings.find(refusesUnknown);
  if (!refusal) return decision;
  const reason = refusal.restsOn === "nothing" ? refusal.reason : UNKNOWN;
  const parts = [reason, refusal.advice, transcript === "" && NEEDS_TRANSCRIPT, `[${refusal.rule}]`];
  return { verdict, message: parts.filter(Boolean).join(" "), findings, analysis };
}

/** The terminal sends passwords as if they were commands. They must get past a mode, and never be shown or logged. */
export async function screenForPassword(
  decision: Decision,
  { command, typed = command, transcript }: Line,
  caller: Caller,
): Promise<{ decision: Decision; isSecret: boolean }> {
  if (caller.audience !== "terminal") return { decision, isSecret: false };
  const { findings, analysis } = decision;
  const only = (verdict: Decision["verdict"]) => ({ decision: { verdict, findings: [], analysis }, isSecret: true });
  const isOnlyRefused = findings.every(refusesUnknown);
  // A passphrase may well begin with a program's name, so every such refusal waits for the transcript.
  if (isOnlyRefused && transcript === undefined) return only("need_transcript");

  let isSecret = mayBePassword(analysis, findings, caller);
  if (transcript) {
    const { answersPasswordPrompt, isHiddenInput } = await import("./secrets/password-prompt.ts");
    if (isOnlyRefused && answersPasswordPrompt(typed, transcript)) return only("allow");
    isSecret ||= isHiddenInput(typed, transcript);
  }
  return { decision: isSecret ? withoutQuotes(decision, transcript) : decision, isSecret };
}
