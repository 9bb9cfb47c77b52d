import { guard } from "../guard/guard.ts";
import type { Decision, Line } from "../guard/types.ts";
import type { Caller, Deployment } from "../model/caller.ts";
import { triage } from "./triage.ts";

/**
 * The rules first, and then, for a line that they allow, the model. So it can raise a verdict but never lower one.
 * `modelCommand` is from `--model-command`.
 */
export const judge = (line: Line, caller: Caller, deployment: Deployment, modelCommand?: string): Promise<Decision> =>
  guard(line, caller, {
    async secondOpinion(occasion, findings) {
      const { opinion, question } = await triage({ ...occasion, findings });
      return opinion ?? (await import("./opinion.ts")).modelOpinion(question, deployment, modelCommand);
    },
  });
