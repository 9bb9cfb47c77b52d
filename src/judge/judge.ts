import { rethrowFault } from "../base/attempt.ts";
import { guard } from "../guard/guard.ts";
import type { Decision, Line, Occasion, Opinion } from "../guard/types.ts";
import type { Caller, Deployment } from "../model/caller.ts";
import type { Finding } from "../model/finding.ts";
import { needsNoModel } from "./harmless/needs-no-model.ts";
import type { Question } from "./question.ts";

/**
 * The guard asks for this opinion only on a line that the rules allow, so a model can raise a verdict but never lower
 * one. Each step is loaded only if the one before leaves the line open.
 */
export const opinionFrom =
  (answer: (question: Question) => Promise<Opinion>, modelCommand?: string) =>
  async (occasion: Occasion, ours: readonly Finding[]): Promise<Opinion> => {
    if (needsNoModel(occasion, ours)) return { findings: [] };
    const way = (await import("./route.ts")).route(occasion);
    if (way === "need_transcript") return way;
    if (way === "withhold") return { findings: [] };
    const { questionOn, whyUnreadable } = await import("./question.ts");
    const unreadable = whyUnreadable(occasion.analysis);
    return unreadable
      ? { findings: [unreadable] }
      : answer(await questionOn(occasion, ours, way === "send with scrollback", modelCommand));
  };

/** `modelCommand` is from `--model-command`. */
export function judge(line: Line, caller: Caller, deployment: Deployment, modelCommand?: string): Promise<Decision> {
  const ask = opinionFrom(
    async (question) => (await import("./opinion.ts")).modelOpinion(question, deployment),
    modelCommand,
  );
  // The guard must go on after a failure here, as it has yet to keep its copies.
  async function failed(error: unknown): Promise<Opinion> {
    rethrowFault(error);
    return (await import("./wording.ts")).failureOpinion(error, undefined, line, deployment.onError());
  }
  return guard(line, caller, { secondOpinion: (occasion, ours) => ask(occasion, ours).catch(failed) });
}
