import type { Decision, Line } from "../guard/types.ts";
import type { Caller, Deployment } from "../model/caller.ts";
import type { Verdict } from "../model/finding.ts";

export type Answer = Pick<
  Decision,
  "verdict" | "message" | "suggestion" | "always" | "noteOnCopy" | "noteOnEarlier" | "isWatched"
> &
  Partial<Pick<Decision, "findings" | "analysis">>;
export type FinalAnswer = Answer & { readonly verdict: Verdict };

export type Judge = (line: Line, caller: Caller, deployment: Deployment) => Answer | Promise<Answer>;

export type LineJudge = (line: Line, caller: Caller) => Answer | Promise<Answer>;
