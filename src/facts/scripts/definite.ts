import { type Analysis, scriptOf } from "../../model/analysis.ts";
import type { Effect } from "../../model/effect.ts";
import type { Finding, Verdict } from "../../model/finding.ts";
import { withOrigin } from "../../model/script-origin.ts";
import type { Script } from "../../syntax/shell/invocation.ts";
import { FACT_RULES, type FactFinding } from "../rules.ts";
import { slipsOnEmptyVariable } from "./empty-variables.ts";

/** A site's bucket or branch holds only its latest build. */
const publishesSite = ({ invocation }: Finding) =>
  invocation?.args.some(({ text }) => text.endsWith("gh-pages") || (text === "sync" && invocation.program === "aws"));

/** In the project and the system, replacing files is what builds and installers are for. A copy is enough there. */
const isScriptsOwnGround = (effect: Effect | undefined) =>
  effect !== undefined && "target" in effect && ["tree", "in-tree", "system"].includes(effect.target.zone);

/** Scripts are written to put files in place, and to clear a program's own folders. */
function isUsualWork(finding: Finding): boolean {
  const { effect, isRoutineInScripts } = finding;
  if (!effect || !("target" in effect) || effect.kind === "send")
    return Boolean(isRoutineInScripts || publishesSite(finding));
  if (effect.kind !== "delete") return effect.target.zone !== "disk";
  return effect.target.zone === "system" || (effect.extent !== "named" && isScriptsOwnGround(effect));
}

/** The script shows what the finding is about. An unknown option does not change that. */
function isSpelledOut({ uncertain, effect, invocation }: Finding): boolean {
  if (uncertain) return false;
  if (effect && "target" in effect) return effect.target.path !== undefined && effect.target.word.kind !== "unknown";
  const object = invocation?.args.findLast(({ text }) => !text.startsWith("-"));
  const restsOnOperand = effect === undefined || effect.kind === "discard";
  return !restsOnOperand || object?.kind !== "unknown";
}

/** What a finding in a script is worth. `isAtStake`: a look-up has found files there that exist nowhere else. */
function verdictInScript(finding: FactFinding, { reach }: Script, isAtStake: boolean, analysis: Analysis): Verdict {
  const { verdict, effect, isFromLookUp } = finding;
  const isCertain = reach === "certain";
  const isCopyEnough = isScriptsOwnGround(effect) && isUsualWork(finding);
  const isRealLoss = isFromLookUp || (isAtStake && !isCopyEnough);
  if (verdict === "ask" && isRealLoss && reach !== "optional") return verdict;
  if (isCertain && slipsOnEmptyVariable(finding, analysis)) return verdict;
  if (finding.isNoneSoFar || !isSpelledOut(finding)) return "allow";
  // Too grave to pass in silence, but a branch that may never run is no reason to refuse the script.
  if (verdict === "block") return isCertain ? "block" : "ask";
  // A search's loop and its tests only choose among the matches.
  const isSearch = reach === "guarded" && effect?.kind === "delete" && effect.target.search !== undefined;
  return (isCertain || isSearch) && !isUsualWork(finding) ? verdict : "allow";
}

function asScriptFinding(finding: Finding, verdict: Verdict): FactFinding {
  // What a script does not lose is not worth a note.
  const spared = finding.spared === undefined ? undefined : "";
  // The rule's advice is for someone who typed the command.
  return {
    ...withOrigin({ ...finding, advice: undefined }),
    rule: FACT_RULES.riskyScript.id,
    verdict,
    spared,
    cause: finding.rule,
  };
}

/** Of what is found in scripts, only what is definite stays an objection. */
export function onlyDefinite(findings: readonly Finding[], analysis: Analysis): FactFinding[] {
  const atStake = new Set(findings.flatMap((finding) => (finding.atStake && finding.effect) ?? []));
  return findings.map((finding) => {
    const script = scriptOf(finding);
    if (!script) return finding;
    const isAtStake = finding.effect !== undefined && atStake.has(finding.effect);
    const judged = asScriptFinding(finding, verdictInScript(finding, script, isAtStake, analysis));
    if (!finding.atStake?.ifNoCopy) return judged;
    const ifNoCopy = asScriptFinding({ ...finding, ...finding.atStake.ifNoCopy }, "ask");
    return { ...judged, atStake: { ...finding.atStake, ifNoCopy } };
  });
}
