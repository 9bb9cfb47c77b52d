import { deadlineFor } from "@secondlook/protocol/handler";
import type { Opinion } from "../guard/types.ts";
import type { Analysis } from "../model/analysis.ts";
import type { Policy } from "../policy/policy.ts";
import { type Backend, chooseBackend, describeBackend } from "./backend.ts";
import { consult } from "./consult.ts";
import { failureOpinion, findingOf } from "./findings.ts";
import type { Hearing } from "./judge.ts";
import { buildPrompt, type Question } from "./prompt.ts";
import { usableSuggestion } from "./suggestion.ts";
import { whyUnreadable } from "./unreadable.ts";

const CACHE_SECONDS = 300;

/** Stops short of the handler's own deadline, to end the model's processes and count the failure. */
const secondsLeft = (timeout: number) => deadlineFor(timeout) - Math.min(timeout / 10, 0.25) - process.uptime();

/** What the model makes of a line, or of its own failure to say. */
export async function modelOpinion(
  subject: Question,
  analysis: Analysis,
  policy: Policy,
  hearing: Hearing,
): Promise<Opinion> {
  const unreadable = whyUnreadable(analysis);
  if (unreadable) return { findings: [unreadable] };
  const { caller, deployment } = hearing;
  let backend: Backend | undefined;
  try {
    const prompt = buildPrompt(subject, caller);
    if (hearing.intercept) return hearing.intercept(prompt);
    backend = chooseBackend(policy, caller.env, hearing.modelCommand);
    const reply = await consult({ backend, prompt }, caller, {
      cacheSeconds: (typeof policy.judge === "object" ? policy.judge.cache_seconds : undefined) ?? CACHE_SECONDS,
      secondsLeft: () => secondsLeft(deployment.timeout()),
    });
    const suggestion = usableSuggestion(reply.suggestion, analysis, caller);
    return { findings: reply.verdict === "allow" ? [] : [findingOf(reply, suggestion)] };
  } catch (error) {
    return failureOpinion(error, backend && describeBackend(backend), subject, deployment.onError());
  }
}
