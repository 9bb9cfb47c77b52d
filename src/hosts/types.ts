import type { Output } from "@secondlook/protocol/stdio";
import type { Decision, Line } from "../guard/types.ts";
import type { Caller, Deployment } from "../model/caller.ts";
import type { Verdict } from "../model/finding.ts";

export type Answer = Pick<Decision, "verdict" | "message" | "suggestion" | "always" | "noteOnCopy" | "noteOnEarlier"> &
  Partial<Pick<Decision, "findings" | "analysis">>;
export type FinalAnswer = Answer & { readonly verdict: Verdict };

export type Judge = (line: Line, caller: Caller, deployment: Deployment) => Answer | Promise<Answer>;

export type LineJudge = (line: Line, caller: Caller) => Answer | Promise<Answer>;

/** One host's formats, for one request. */
export interface Adapter {
  /** Undefined for a call that holds nothing to judge. Throws on a malformed one. */
  read(input: string): Line | undefined;
  /** What the person has already been asked about the line that was read. */
  wasAnswered?: Caller["wasAnswered"];
  /** Also called when `read` has thrown. */
  write(answer: FinalAnswer): Output | Promise<Output>;
}
