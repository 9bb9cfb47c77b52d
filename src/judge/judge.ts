import { guard } from "../guard/guard.ts";
import type { Decision, Line, Opinion } from "../guard/types.ts";
import type { Analysis } from "../model/analysis.ts";
import type { Caller, Deployment } from "../model/caller.ts";
import type { Policy } from "../policy/policy.ts";
import { isListed, readAllowList } from "./allow-list.ts";
import { isHarmless } from "./harmless.ts";
import type { Prompt } from "./prompt.ts";

/** Who wants the judge's verdict, and on what terms. */
export interface Hearing {
  readonly caller: Caller;
  readonly deployment: Deployment;
  /** From `--model-command`. */
  readonly modelCommand?: string;
  /** Gets the prompt in the model's place. */
  readonly intercept?: (prompt: Prompt) => Opinion;
}

export const NO_OBJECTION: Opinion = { findings: [] };

function needsNoModel(analysis: Analysis, { places }: Caller): boolean {
  if (isHarmless(analysis)) return true;
  const entries = readAllowList(places);
  return entries.length > 0 && isHarmless(analysis, (invocation) => isListed(invocation, entries));
}

/** The rules first, and then, for a line that they allow, the model. So it can raise a verdict but never lower one. */
export function judge(line: Line, hearing: Hearing): Promise<Decision> {
  async function secondOpinion(analysis: Analysis, policy: Policy): Promise<Opinion> {
    if (needsNoModel(analysis, hearing.caller)) return NO_OBJECTION;
    const way = (await import("./triage.ts")).route(analysis, line.transcript, hearing.caller);
    if (way === "need_transcript") return way;
    if (way === "withhold") return NO_OBJECTION;
    const scrollback = way === "send with scrollback" ? line.transcript : undefined;
    const { modelOpinion } = await import("./opinion.ts");
    return modelOpinion({ command: line.command, cwd: line.cwd, scrollback }, analysis, policy, hearing);
  }
  return guard(line, hearing.caller, { secondOpinion });
}
