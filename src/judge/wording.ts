// Turns what a model said, or its failure to say anything, into an opinion that is safe to show and to log.

import { describeError, failureReply } from "@secondlook/protocol/failure";
import type { FailMode } from "@secondlook/protocol/handler";
import { safeSuggestion } from "@secondlook/protocol/sanitise";
import { analyse } from "../engine/analyse.ts";
import { startsWithProgram } from "../guard/real-program.ts";
import { redactRecognised } from "../guard/secrets/redact.ts";
import { visibleText } from "../guard/secrets/screen.ts";
import type { Line, Occasion, Opinion } from "../guard/types.ts";
import type { Finding } from "../model/finding.ts";
import { LONGEST_REASON } from "../model/finding.ts";
import type { ModelReply } from "./backends/reply.ts";

const LONGEST_MESSAGE = 300;

/** Text from a model or its program, as one short line without secrets. */
const tame = (text: string) =>
  redactRecognised(visibleText(text).replace(/\s+/g, " ").trim()).slice(0, LONGEST_MESSAGE);

const PROSE_OR_TEMPLATE = /[a-z]\.$|<[\w -]+>|\s(?:the|your|a|instead|first|sure)(?:\s|$)/i;

/** The model's suggestion, if it is another line that can be run as it stands. The rules then have their say. */
function usableSuggestion(suggestion: string, { analysis: original, caller }: Occasion): string | undefined {
  const line = safeSuggestion(suggestion);
  // The model saw placeholders where the secrets were.
  if (!line || /redacted/i.test(line) || PROSE_OR_TEMPLATE.test(line) || line === original.line.trim())
    return undefined;
  const suggested = analyse(line, original);
  const startsAlike = suggested.invocations[0]?.program === original.invocations[0]?.program;
  return suggested.errors.length === 0 && (startsAlike || startsWithProgram(suggested, caller)) ? line : undefined;
}

/** Between two words, if there is a blank early enough. */
function splitAfterReason(text: string): [reason: string, detail: string] {
  const blank = text.length > LONGEST_REASON ? text.lastIndexOf(" ", LONGEST_REASON) : -1;
  return blank > 0
    ? [text.slice(0, blank), text.slice(blank + 1)]
    : [text.slice(0, LONGEST_REASON), text.slice(LONGEST_REASON)];
}

export function opinionOf({ verdict, message, suggestion }: ModelReply, occasion: Occasion): Opinion {
  if (verdict === "allow") return { findings: [] };
  const said = tame(message) || "The AI judge objects to this line.";
  const [reason, detail] = splitAfterReason(said);
  const finding: Finding = {
    rule: "judge.model",
    verdict,
    reason,
    detail,
    advice: "(An AI model's opinion.)",
    suggestion: usableSuggestion(suggestion, occasion),
  };
  return { findings: [finding] };
}

/** The terminal cannot see a failure behind a plain allow, so there is always a note. */
export function failureOpinion(error: unknown, backend: string | undefined, line: Line, mode: FailMode): Opinion {
  const cause = describeError(tame(error instanceof Error ? error.message : String(error)), line);
  const detail = backend ? `${backend}: ${cause}` : cause;
  if (mode === "allow") return { findings: [], note: failureReply("the AI judge", detail, mode).message };
  return { findings: [{ rule: "judge.failed", verdict: "block", reason: "Blocked, the AI judge failed:", detail }] };
}
