import { deadlineFor } from "@secondlook/protocol/handler";
import { rethrowFault } from "../base/attempt.ts";
import type { Opinion } from "../guard/types.ts";
import type { Deployment } from "../model/caller.ts";
import { describeBackend } from "./backend.ts";
import type { ModelReply } from "./backends/reply.ts";
import { breakerFor, NoVerdict } from "./breaker.ts";
import { cacheEntry } from "./cache.ts";
import type { Question } from "./question.ts";
import { failureOpinion, opinionOf } from "./wording.ts";

/** Stops short of the handler's own deadline, to end the model's processes and count the failure. */
const secondsLeft = (timeout: number) => deadlineFor(timeout) - Math.min(timeout / 10, 0.25) - process.uptime();

/** The model's reply, from the cache if it is there. Throws if there is none to be had. A preview leaves no trace. */
async function replyTo(question: Question, deployment: Deployment): Promise<ModelReply> {
  const { backend, caller, prompt } = question;
  const entry = caller.preview ? undefined : cacheEntry(question);
  const cached = entry?.get();
  if (cached) return cached;

  const breaker = caller.preview ? undefined : breakerFor(caller.places, backend);
  breaker?.throwIfPaused();
  try {
    const { askModel } = await import("./backends/ask.ts");
    const reply = await askModel(backend, prompt, caller.env, secondsLeft(deployment.timeout()));
    breaker?.answered();
    entry?.set(reply);
    return reply;
  } catch (error) {
    if (!(error instanceof NoVerdict)) breaker?.failed();
    throw error;
  }
}

/** What the model makes of a line, or of its own failure to say. */
export const modelOpinion = (question: Question, deployment: Deployment): Promise<Opinion> =>
  replyTo(question, deployment).then(
    (reply) => opinionOf(reply, question),
    (error) =>
      rethrowFault(error) ??
      failureOpinion(error, describeBackend(question.backend), question.line, deployment.onError()),
  );
