import { scriptOf } from "../model/analysis.ts";
import { QUOTE_LEAD } from "../model/script-origin.ts";
import { alwaysFor, rememberFlagged } from "./last-flagged.ts";
import { announceBlock, withNotes } from "./notes.ts";
import type { Decision, Occasion } from "./types.ts";

const LOCKED = "The system's policy is locked: only an administrator can let it run.";

const MOST_QUOTES = 8;

/** A message quotes one command of a line's scripts. Whoever may let them all through has to see the others too. */
function unquotedIn({ findings, message = "" }: Decision): string[] {
  const quotes = findings
    .filter(scriptOf)
    .flatMap(({ detail = "" }) => detail.split(QUOTE_LEAD).slice(1).join(QUOTE_LEAD) || []);
  const isQuoted = (quote: string) =>
    message.includes(`${QUOTE_LEAD}${quote} [`) || message.includes(`${QUOTE_LEAD}${quote}\n`);
  return [...new Set(quotes)].filter((quote) => !isQuoted(quote));
}

/** Tells a person how to get past the verdict, and makes ready for that. `isSecret`: the line may be a password. */
export function withWaysPast(flagged: Decision, occasion: Occasion, isSecret: boolean): Decision {
  const { caller, policy } = occasion;
  const unquoted = isSecret ? [] : unquotedIn(flagged);
  const more = unquoted.length > MOST_QUOTES && `And ${unquoted.length - MOST_QUOTES} more.`;
  const decision = withNotes(
    flagged,
    ...unquoted.slice(0, MOST_QUOTES).map((quote) => `Also runs: ${quote}`),
    more || undefined,
  );
  const offered = () =>
    more ? { obstacle: "its scripts do more than was shown" } : alwaysFor(occasion, decision.findings);
  const always = isSecret || policy.locked ? undefined : offered();
  const isRemembered = !caller.preview && rememberFlagged(occasion, decision.findings, always);
  if (decision.verdict === "ask") {
    return always && "exceptions" in always ? { ...decision, always: always.exceptions } : decision;
  }
  // The terminal shows a block's message as it shows a note: in its status bar, with nothing around it.
  const announced = caller.audience === "terminal" ? announceBlock(decision) : decision;
  const pass = `secondlook allow ${isRemembered ? "--last" : "--once 'LINE'"}`;
  return withNotes(announced, policy.locked ? LOCKED : `To run it anyway: ${pass}, then the line again.`);
}
