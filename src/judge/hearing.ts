import type { Line } from "../guard/types.ts";
import type { Analysis } from "../model/analysis.ts";
import type { Caller } from "../model/caller.ts";
import type { Finding } from "../model/finding.ts";
import type { Policy } from "../policy/policy.ts";

/** A line that the rules allow, with all that is known of it. */
export interface Hearing {
  readonly line: Line;
  readonly caller: Caller;
  readonly analysis: Analysis;
  readonly policy: Policy;
  /** None of them objects. */
  readonly findings: readonly Finding[];
}
