import type { Finding } from "../model/finding.ts";
import type { Decision } from "./types.ts";

export const isObjection = ({ verdict }: Finding): boolean => verdict !== "allow";

/** What is said of a line beside its verdict: how to get back what it takes, and what a pattern file has to say. */
export function notesAmong(findings: readonly Finding[]): string[] {
  const waysBack = findings.some(isObjection) ? [] : findings.map(({ spared }) => spared);
  const notes = [...new Set(waysBack), findings.find(({ isNote }) => isNote)?.reason];
  return notes.flatMap((note) => note || []);
}

/** Notes go last, so that the consequence still leads. */
export function withNotes(decision: Decision, ...notes: (string | undefined)[]): Decision {
  const message = [decision.message, ...notes].filter(Boolean).join("\n");
  return message && decision.verdict !== "need_transcript" ? { ...decision, message } : decision;
}

/** For where nothing but the message says what became of the line. The consequence follows at once. */
export const announceBlock = (decision: Decision): Decision =>
  decision.verdict === "block" && !decision.message?.startsWith("Blocked")
    ? { ...decision, message: `Blocked: ${decision.message}` }
    : decision;
