import type { Effect } from "../effects/effect.ts";
import type { Invocation } from "../shell/invocation.ts";

export type Verdict = "allow" | "ask" | "block";

/** One rule's objection to one part of a line. */
export interface Finding {
  /** `family.name` */
  readonly rule: string;
  readonly verdict: Verdict;
  /** The consequence, in under 60 ASCII characters. */
  readonly reason: string;
  readonly detail?: string;
  readonly advice?: string;
  /** A whole line to run instead. It is offered only if the rules allow it. */
  readonly suggestion?: string;
  /** It rests on something unknown, such as a variable's value. */
  readonly uncertain?: boolean;
  readonly invocation?: Invocation;
  readonly effect?: Effect;
}

const STRICTNESS: Record<Verdict, number> = { allow: 0, ask: 1, block: 2 };

export const isStricter = (a: Verdict, b: Verdict): boolean => STRICTNESS[a] > STRICTNESS[b];
