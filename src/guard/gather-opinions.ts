import type { Finding } from "../model/finding.ts";
import { isLeaving } from "../policy/way-out.ts";
import { isNested } from "./handlers/nested.ts";
import { isObjection } from "./notes.ts";
import type { GuardOptions, Occasion, Opinion } from "./types.ts";

/** Custom handlers take command lines, not a file tool's calls, and could add nothing to a block. */
const needsHandlers = ({ line, caller, policy }: Occasion, ours: readonly Finding[]) =>
  policy.handlers.length > 0 &&
  !line.operations &&
  !isNested(caller) &&
  !ours.some(({ verdict }) => verdict === "block");

function combine(opinions: readonly Opinion[]): Opinion {
  const given = opinions.filter((opinion) => opinion !== "need_transcript");
  if (given.length < opinions.length) return "need_transcript";
  const note = given.flatMap((opinion) => opinion.note || []).join("\n");
  return { findings: given.flatMap(({ findings }) => findings), note };
}

/** What the judge and the custom handlers add to `ours`, asked side by side. None may keep a person from leaving. */
export async function gatherOpinions(
  occasion: Occasion,
  ours: readonly Finding[],
  secondOpinion: GuardOptions["secondOpinion"],
): Promise<Opinion> {
  const judge = ours.some(isObjection) ? undefined : secondOpinion;
  const asksHandlers = needsHandlers(occasion, ours);
  if (!judge && !asksHandlers) return { findings: [] };
  if (occasion.caller.audience !== "agent" && isLeaving(occasion.analysis)) return { findings: [] };
  const handlers = asksHandlers ? (await import("./handlers/ask.ts")).askHandlers(occasion) : [];
  return combine(await Promise.all([...handlers, ...(judge ? [judge(occasion, ours)] : [])]));
}
