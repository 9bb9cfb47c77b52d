import { guard } from "../guard/guard.ts";
import type { Decision, Line, Occasion, Opinion } from "../guard/types.ts";
import type { Caller, Deployment } from "../model/caller.ts";
import type { Finding } from "../model/finding.ts";
import { needsNoModel } from "./harmless/needs-no-model.ts";
import type { Question } from "./question.ts";

/**
 * The rules decide first. Only a line that they allow can become a question for `answer`, so a model can raise a verdict
 * but never lower one. Each step is loaded only if the one before leaves the line open.
 */
export function guardAndAsk(line: Line, caller: Caller, answer: (question: Question) => Promise<Opinion>) {
  async function secondOpinion(occasion: Occasion, ours: readonly Finding[]): Promise<Opinion> {
    if (needsNoModel(occasion, ours)) return { findings: [] };
    const way = (await import("./route.ts")).route(occasion);
    if (way === "need_transcript") return way;
    if (way === "withhold") return { findings: [] };
    const { questionOn, whyUnreadable } = await import("./question.ts");
    const unreadable = whyUnreadable(occasion.analysis);
    return unreadable ? { findings: [unreadable] } : answer(await questionOn(occasion, way === "send with scrollback"));
  }
  return guard(line, caller, { secondOpinion });
}

/** `modelCommand` is from `--model-command`. */
export const judge = (line: Line, caller: Caller, deployment: Deployment, modelCommand?: string): Promise<Decision> =>
  guardAndAsk(line, caller, async (question) =>
    (await import("./opinion.ts")).modelOpinion(question, deployment, modelCommand),
  );
