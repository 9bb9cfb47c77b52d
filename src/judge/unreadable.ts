import { analyse } from "../engine/analyse.ts";
import { redactRecognised } from "../guard/secrets/redact.ts";
import type { Analysis } from "../model/analysis.ts";
import type { Finding } from "../model/finding.ts";

const LONGEST_LINE = 12_000;

const programsOf = ({ invocations }: Analysis) => invocations.map(({ program }) => program).filter(Boolean);

function redactionHidesProgram(analysis: Analysis): boolean {
  const redacted = redactRecognised(analysis.line);
  if (redacted === analysis.line || analysis.errors.length > 0) return false;
  const shown = new Set(programsOf(analyse(redacted, analysis)));
  return programsOf(analysis).some((program) => !shown.has(program));
}

/** A model that saw only part of a line would pass the rest unseen, so such a line asks. */
export function whyUnreadable(analysis: Analysis): Finding | undefined {
  const ask = (reason: string): Finding => ({ rule: "judge.unreadable", verdict: "ask", reason });
  if (analysis.line.length > LONGEST_LINE) return ask("Too long for the AI judge: over 12,000 characters.");
  return redactionHidesProgram(analysis)
    ? ask("Runs text that looks secret, so the AI judge cannot see it.")
    : undefined;
}
