import type { Caller } from "../model/caller.ts";
import type { Backend } from "./backend.ts";
import { breakerFor } from "./breaker.ts";
import { cacheEntry } from "./cache.ts";
import { NoVerdict } from "./no-verdict.ts";
import type { Prompt } from "./prompt.ts";
import type { ModelReply } from "./reply.ts";
import { openStore } from "./store.ts";

export interface Question {
  readonly backend: Backend;
  readonly prompt: Prompt;
}

export interface Limits {
  readonly cacheSeconds: number;
  readonly secondsLeft: () => number;
}

/** The model's reply, from the cache if it is there. Throws if there is none to be had. A preview leaves no trace. */
export async function consult(question: Question, caller: Caller, limits: Limits): Promise<ModelReply> {
  const store = caller.preview ? undefined : openStore(caller.places);
  const entry = store && cacheEntry(store, question, limits.cacheSeconds);
  const cached = entry?.get();
  if (cached) return cached;

  const breaker = store && breakerFor(store, question.backend);
  breaker?.throwIfPaused();
  try {
    const { askModel } = await import("./ask.ts");
    const reply = await askModel(question.backend, question.prompt, caller.env, limits.secondsLeft());
    breaker?.answered();
    entry?.set(reply);
    return reply;
  } catch (error) {
    // Hostile text can make a model refuse or ramble, and must not be able to switch the judge off that way.
    if (!(error instanceof NoVerdict)) breaker?.failed();
    throw error;
  }
}
