import { alwaysFor, rememberFlagged } from "./last-flagged.ts";
import { announceBlock, withNotes } from "./notes.ts";
import type { Decision, Occasion } from "./types.ts";

const LOCKED = "The system's policy is locked: only an administrator can let it run.";

/** Tells a person how to get past the verdict, and makes ready for that. `isSecret`: the line may be a password. */
export function withWaysPast(decision: Decision, occasion: Occasion, isSecret: boolean): Decision {
  const { caller, policy } = occasion;
  const always = isSecret || policy.locked ? undefined : alwaysFor(occasion, decision.findings);
  const isRemembered = !caller.preview && rememberFlagged(occasion, decision.findings, always);
  if (decision.verdict === "ask") {
    return always && "exceptions" in always ? { ...decision, always: always.exceptions } : decision;
  }
  // The terminal shows a block's message as it shows a note: in its status bar, with nothing around it.
  const announced = caller.audience === "terminal" ? announceBlock(decision) : decision;
  const pass = `secondlook allow ${isRemembered ? "--last" : "--once 'LINE'"}`;
  return withNotes(announced, policy.locked ? LOCKED : `To run it anyway: ${pass}, then the line again.`);
}
