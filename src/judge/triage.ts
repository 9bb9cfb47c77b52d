import type { Opinion } from "../guard/types.ts";
import { needsNoModel } from "./harmless.ts";
import type { Hearing } from "./hearing.ts";
import type { Question } from "./question.ts";

export const NO_OBJECTION: Opinion = { findings: [] };

/** Settles a line without the model, or else words the question. Each step loads only if the one before leaves it open. */
export async function triage(
  hearing: Hearing,
): Promise<{ opinion: Opinion; question?: never } | { opinion?: never; question: Question }> {
  if (needsNoModel(hearing)) return { opinion: NO_OBJECTION };
  const way = (await import("./route.ts")).route(hearing);
  if (way === "need_transcript") return { opinion: way };
  if (way === "withhold") return { opinion: NO_OBJECTION };
  const unreadable = (await import("./unreadable.ts")).whyUnreadable(hearing.analysis);
  if (unreadable) return { opinion: { findings: [unreadable] } };
  return { question: await (await import("./question.ts")).questionOn(hearing, way === "send with scrollback") };
}
