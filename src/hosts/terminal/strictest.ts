// Where a line can be read in several ways, the rules try each, and the strictest reading stands.
import { guard } from "../../guard/guard.ts";
import type { Decision, Line } from "../../guard/types.ts";
import type { Caller } from "../../model/caller.ts";
import { seesFiles } from "../../model/context.ts";
import { isStricter, type Verdict } from "../../model/finding.ts";
import { loadPolicy } from "../../policy/load.ts";
import type { Answer, LineJudge } from "../types.ts";

const TABS_DIFFER = "Tabs in this folder lead to different places. This is the strictest reading.";

type Trial = Decision & { readonly verdict: Verdict; readonly line: Line };

/** Leaves no trace, and troubles neither the model nor a custom handler. */
export async function tryRules(line: Line, caller: Caller): Promise<Trial> {
  const policy = { ...(await loadPolicy(caller.places, line.cwd)), handlers: [] };
  return { ...(await guard(line, { ...caller, wasAnswered: undefined, preview: true }, { policy })), line } as Trial;
}

const reachesProduction = ({ findings }: Trial) => findings.some(({ target }) => target?.standing === "production");

const outranks = (one: Trial, other: Trial) =>
  one.verdict === other.verdict
    ? reachesProduction(one) && !reachesProduction(other)
    : isStricter(one.verdict, other.verdict);

/** The first of them, unless another is stricter. */
const strictestOf = (trials: readonly Trial[]): Trial | undefined =>
  trials.find((trial) => !trials.some((other) => outranks(other, trial)));

export const isStricterAs = async (reading: Line, other: Line, caller: Caller): Promise<boolean> =>
  isStricter((await tryRules(reading, caller)).verdict, (await tryRules(other, caller)).verdict);

const joined = (...parts: (string | false | undefined)[]) => parts.filter(Boolean).join("\n");

/** The line may well run on this machine, so its copy is kept. It may not, so the message claims as little as it can. */
function withoutClaims(answer: Answer & Pick<Decision, "noteOnCopy" | "noteOnEarlier">, away: Trial): Answer {
  if (answer.verdict === "allow" || answer.verdict !== away.verdict)
    return { ...answer, message: answer.message?.replace(answer.noteOnCopy ?? "", "").trim() };
  return { ...answer, message: joined(away.message, answer.noteOnEarlier), suggestion: away.suggestion };
}

/** `readings`: the line as it would be in each of the tabs that it may come from. */
export async function judgeInAnyTab(readings: readonly Line[], caller: Caller, judge: LineJudge): Promise<Answer> {
  const distinct = [...new Map(readings.map((line) => [JSON.stringify(line), line])).values()];
  const trials: Trial[] = [];
  for (const line of distinct.length > 1 ? distinct : []) trials.push(await tryRules(line, caller));
  const local = strictestOf(trials.filter(({ line }) => seesFiles(line)));
  const away = strictestOf(trials.filter(({ line }) => !seesFiles(line)));
  const chosen = local && !(away && isStricter(away.verdict, local.verdict)) ? local : away;
  if (!chosen) return judge(distinct[0] as Line, caller);

  const given = await judge(chosen.line, caller);
  const answer = away && chosen === local ? withoutClaims(given, away) : given;
  return { ...answer, message: joined(answer.message, answer.verdict !== "allow" && TABS_DIFFER) };
}
