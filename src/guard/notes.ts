import type { Finding } from "../model/finding.ts";
import type { Decision } from "./types.ts";

export const isObjection = ({ verdict }: Finding): boolean => verdict !== "allow";

/** Notes go last, so that the consequence still leads. */
export function withNotes(decision: Decision, ...notes: (string | undefined)[]): Decision {
  const message = [decision.message, ...notes].filter(Boolean).join("\n");
  return message && decision.verdict !== "need_transcript" ? { ...decision, message } : decision;
}
