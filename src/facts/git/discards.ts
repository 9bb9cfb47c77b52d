import { groupBy } from "../../base/group-by.ts";
import { scriptOf } from "../../model/analysis.ts";
import type { Discard } from "../../model/effect.ts";
import type { Finding } from "../../model/finding.ts";
import type { RuleInfo } from "../../model/rule.ts";
import type { Work } from "../../model/work.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { changersBefore } from "../earlier.ts";
import { type Inquiry, isFromAgent, isLocal, type LookUp } from "../inquiry.ts";
import { FACT_RULES, type FactFinding, findingFor } from "../rules.ts";
import { couldNotCheck, OUT_OF_TIME } from "../unknown.ts";
import { lostTags, lostWithBranches } from "./lost-commits.ts";
import { lostEdits } from "./lost-edits.ts";
import { lostUntracked, lostWithCheckout } from "./lost-files.ts";
import { lostOnRemote } from "./lost-on-remote.ts";
import { lostStashes } from "./lost-stashes.ts";
import { isInRedirectedTree, type Site, siteOf } from "./site.ts";
import { answerHolds, isInFreshClone } from "./sparing.ts";
import { type Looked, NOT_SHOWN, NOTHING, type Stake } from "./stake.ts";
import { withoutUseless } from "./suggestions.ts";
import { adviceToRecover, informed } from "./wording.ts";

function stakeIn(site: Site, work: Work): Stake {
  switch (work.of) {
    case "edits":
      return lostEdits(site, work);
    case "untracked":
      return lostUntracked(site, work);
    case "checkout":
      return lostWithCheckout(site, work);
    case "branches":
      return lostWithBranches(site, work);
    case "tags":
      return lostTags(site, work);
    case "stashes":
      return lostStashes(site, work);
    case "remote":
      return lostOnRemote(site, work);
  }
}

/** The rule for a loss that the command's form does not show. */
function ruleOn(work: Work, { hasSecrets, recovery }: Stake): RuleInfo | undefined {
  if (hasSecrets && work.of === "checkout") return FACT_RULES.gitOnlyCopy;
  if (work.of === "branches" || (work.of === "checkout" && recovery)) return FACT_RULES.orphanedCommits;
  if (work.of === "edits" && work.isReversed) return FACT_RULES.reversedDiff;
  if (work.of === "edits" && work.onlyIf) return FACT_RULES.checkoutEdited;
  return undefined;
}

const UNCHECKED = "May discard work that exists nowhere else.";
const REDIRECTED = { why: "git is pointed at another repository" };

/** Findings for what no rule has flagged: a loss that only the repository shows, or files to keep a copy of. */
function uncovered(effect: Discard, looked: Looked, site: Site): FactFinding[] {
  const { invocation } = effect;
  const { work, found, unknown } = looked;
  const rule = ruleOn(work, found);
  const couldNotTell = unknown !== undefined && unknown !== NOT_SHOWN;
  if (rule && (found.losses.length > 0 || couldNotTell))
    return [informed(findingFor(rule, { invocation, effect, reason: UNCHECKED }), [looked], site)];
  if (!found.files) return [];
  const quiet = informed(findingFor(FACT_RULES.gitOnlyCopy, { invocation, effect, verdict: "allow" }), [looked], site);
  return [{ ...quiet, atStake: { ...found.files, ifNoCopy: { verdict: "ask" } } }];
}

/** For a command whose repository could not be looked at. Silence would say that nothing is lost. */
function unchecked(effect: Discard, inquiry: Inquiry): Finding[] {
  const { invocation, works } = effect;
  if (!isLocal(invocation)) return [];
  const isLate = inquiry.probe.isOutOfTime();
  const namesFile = (work: Work) =>
    work.of === "edits" && work.onlyIf && isInRedirectedTree(work.onlyIf.name, invocation, inquiry);
  const [rule] = works.filter((work) => isLate || namesFile(work)).flatMap((work) => ruleOn(work, NOTHING) ?? []);
  const detail = couldNotCheck(isLate ? OUT_OF_TIME : REDIRECTED);
  return rule ? [findingFor(rule, { reason: UNCHECKED, detail, invocation, effect })] : [];
}

/** A person is told how to get a small discard back. It asks after all if its files cannot be copied. */
function withWayBack(finding: Finding, looked: readonly Looked[], site: Site): Finding {
  const { atStake } = finding;
  if (atStake)
    return { ...finding, spared: "", atStake: { ...atStake, change: "deleted", ifNoCopy: { verdict: "ask" } } };
  const recovery = looked.flatMap(({ found }) => found.recovery ?? []);
  return { ...finding, spared: `${finding.reason} ${adviceToRecover(site, recovery)}` };
}

/** What the repository makes of a discard's findings. A discard that passes is added to `spared`. */
function reconsider(effect: Discard, own: readonly Finding[], site: Site, spared: Map<Invocation, Discard>): Finding[] {
  const looked = effect.works.map((work) => ({ work, ...site.probe.answer(() => stakeIn(site, work)) }));
  const findings =
    own.length > 0
      ? own.map((finding) => informed(withoutUseless(finding, site), looked, site))
      : looked.flatMap((each) => uncovered(effect, each, site));
  if (findings.every(({ verdict }) => verdict === "allow")) return findings;
  if (looked.some(({ unknown }) => unknown) || !answerHolds(effect, site, spared)) return findings;

  const losing = looked.filter(({ found }) => found.losses.length > 0);
  const isWatched = !isFromAgent(site.analysis) && !scriptOf(effect);
  if (!losing.every(({ found }) => found.isSmall && isWatched)) return findings;
  spared.set(effect.invocation, effect);
  return findings.map((finding) =>
    losing.length > 0 ? withWayBack(finding, losing, site) : { ...finding, spared: "" },
  );
}

/** An earlier command may bring more files into a discard's reach than there are now. */
function leftToCheckpoint(effect: Discard, { analysis, invocation, repository }: Site): Finding[] {
  if (changersBefore(invocation, analysis).length === 0) return [];
  return [findingFor(FACT_RULES.gitOnlyCopy, { invocation, effect, verdict: "allow", mayTake: [repository.root] })];
}

export const lookUp: LookUp = (findings, inquiry) => {
  const { analysis, probe } = inquiry;
  const spared = new Map<Invocation, Discard>();
  const byEffect = groupBy(findings, ({ effect }) => effect);
  function judge(effect: Discard): readonly Finding[] {
    const own = byEffect.get(effect) ?? [];
    if (!probe.isOutOfTime() && isInFreshClone(effect, inquiry)) return own.map((each) => ({ ...each, spared: "" }));
    const site = siteOf(effect.invocation, inquiry);
    if (site) return [...reconsider(effect, own, site, spared), ...leftToCheckpoint(effect, site)];
    return own.length > 0 ? own : unchecked(effect, inquiry);
  }
  const discards = analysis.effects.filter((effect) => effect.kind === "discard");
  return [...discards.flatMap(judge), ...findings.filter(({ effect }) => effect?.kind !== "discard")];
};
