// The guard's steps around a line's run. What has nothing to look at or to keep loads no more than this.

import { rethrowFault } from "../base/attempt.ts";
import type { Caller } from "../model/caller.ts";
import type { Earlier } from "./afterwards/earlier.ts";
import { openFilesFor } from "./afterwards/seats.ts";
import type { Prospects } from "./afterwards/watch.ts";
import { willCheckpoint } from "./checkpoints/gate.ts";
import { storeOf } from "./copies/store/layout.ts";
import { isNested } from "./handlers/nested.ts";
import type { Decision, Occasion } from "./types.ts";

const storeFor = (caller: Caller) => (caller.preview || isNested(caller) ? undefined : storeOf(caller.places));

/** For a host to call when a line has ended. Gives what the person or the model should be told. Never rejects. */
export async function lookAgain(caller: Caller, ending: "ended" | "cancelled" = "ended"): Promise<string | undefined> {
  const store = storeFor(caller);
  if (!store || openFilesFor(store, caller).length === 0) return undefined;
  // The line then stays open, and the next one's look reports a fault of ours.
  return (await import("./afterwards/earlier.ts"))
    .lookAtEnded(store, caller, ending === "cancelled")
    .catch(() => undefined);
}

/** Looks at those lines of the seat that no look has followed. A disk that refuses must not cost the verdict. */
export async function lookBack({ line, caller }: Occasion): Promise<Earlier | undefined> {
  const store = storeFor(caller);
  if (!store || openFilesFor(store, caller).length === 0) return undefined;
  return (await import("./afterwards/earlier.ts")).lookAtEarlier(store, line, caller).catch(rethrowFault);
}

/** Says whether a look should follow the line. */
export async function lookAhead(occasion: Occasion, decision: Decision, prospects: Prospects): Promise<boolean> {
  const { findings } = prospects;
  const store = storeFor(occasion.caller);
  const mayRun = decision.verdict === "allow" || decision.verdict === "ask";
  const mayTake = findings.some(({ atStake }) => atStake) || willCheckpoint(occasion, findings);
  if (!store || !mayRun || !mayTake) return false;
  const { watch } = await import("./afterwards/watch.ts");
  return (await watch(store, occasion, decision, prospects).catch(rethrowFault)) ?? false;
}

/** A loss leads the message, unless this line has a consequence of its own. */
export function withNoteOnEarlier(decision: Decision, noteOnEarlier: string | undefined): Decision {
  if (!noteOnEarlier) return decision;
  const parts = decision.verdict === "allow" ? [noteOnEarlier, decision.message] : [decision.message, noteOnEarlier];
  return { ...decision, noteOnEarlier, message: parts.filter(Boolean).join("\n") };
}
