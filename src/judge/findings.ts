import { describeError, failureReply } from "@secondlook/protocol/failure";
import type { FailMode } from "@secondlook/protocol/handler";
import { redactRecognised } from "../guard/secrets/redact.ts";
import { visibleText } from "../guard/secrets/screen.ts";
import type { Line, Opinion } from "../guard/types.ts";
import type { Finding } from "../model/finding.ts";
import type { ModelReply } from "./reply.ts";

const LONGEST_REASON = 59;
const LONGEST_MESSAGE = 300;

/** Text from a model or its program, as one short line that is safe to show and to log. */
const tame = (text: string) =>
  redactRecognised(visibleText(text).replace(/\s+/g, " ").trim()).slice(0, LONGEST_MESSAGE);

export function findingOf({ verdict, message }: ModelReply, suggestion: string | undefined): Finding {
  const said = tame(message) || "The AI judge objects to this line.";
  const cut = said.length > LONGEST_REASON ? said.lastIndexOf(" ", LONGEST_REASON) : said.length;
  return {
    rule: "judge.model",
    verdict,
    reason: said.slice(0, cut > 0 ? cut : LONGEST_REASON),
    detail: said.slice(cut > 0 ? cut + 1 : LONGEST_REASON),
    advice: "(An AI model's opinion.)",
    suggestion,
  };
}

/** The terminal cannot see a failure behind a plain allow, so there is always a note. */
export function failureOpinion(error: unknown, backend: string | undefined, line: Line, mode: FailMode): Opinion {
  const cause = describeError(tame(error instanceof Error ? error.message : String(error)), line);
  const detail = backend ? `${backend}: ${cause}` : cause;
  if (mode === "allow") return { findings: [], note: failureReply("the AI judge", detail, mode).message };
  return { findings: [{ rule: "judge.failed", verdict: "block", reason: "Blocked, the AI judge failed:", detail }] };
}
