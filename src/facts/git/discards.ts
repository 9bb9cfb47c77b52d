import { groupBy } from "../../base/group-by.ts";
import type { Discard } from "../../model/effect.ts";
import type { Finding } from "../../model/finding.ts";
import type { RuleInfo } from "../../model/rule.ts";
import type { Work } from "../../model/work.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { type Inquiry, isLocal, type LookUp } from "../inquiry.ts";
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
import { informed, nothingLost } from "./wording.ts";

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
  if (work.of === "branches") return FACT_RULES.orphanedCommits;
  if (work.of === "checkout") return hasSecrets ? FACT_RULES.gitOnlyCopy : recovery && FACT_RULES.orphanedCommits;
  if (work.of !== "edits") return undefined;
  return work.isReversed ? FACT_RULES.reversedDiff : work.onlyIf && FACT_RULES.checkoutEdited;
}

const UNCHECKED = "May discard work that exists nowhere else.";
const REDIRECTED = { why: "git is pointed at another repository" };

/** Findings for what no rule has flagged: a loss that only the repository shows, or files to keep a copy of. */
function uncovered(effect: Discard, looked: Looked, site: Site): FactFinding[] {
  const { invocation } = effect;
  const { work, found, unknown } = looked;
  const rule = ruleOn(work, found);
  if (rule && (found.losses.length > 0 || (unknown && unknown !== NOT_SHOWN)))
    return [informed(findingFor(rule, { invocation, effect, reason: UNCHECKED }), [looked], site)];
  if (!found.files) return [];
  const quiet = informed(findingFor(FACT_RULES.gitOnlyCopy, { invocation, effect, verdict: "allow" }), [looked], site);
  // As with `rm`, files that the user picks may go without a copy, but not those of a whole folder.
  const arePicked = work.of === "edits" && work.pathspecs.length > 0;
  return [arePicked ? quiet : { ...quiet, atStake: { ...found.files, ifNoCopy: { verdict: "ask" } } }];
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

export const lookUp: LookUp = (findings, inquiry) => {
  const { analysis, probe } = inquiry;
  const earlier = { spared: new Set<Invocation>(), losing: new Set<Invocation>() };
  const revised = new Map<Finding, Finding>();
  const raised: Finding[] = [];
  const byEffect = groupBy(findings, ({ effect }) => effect);
  for (const effect of analysis.effects.filter((each) => each.kind === "discard")) {
    const { invocation, works } = effect;
    const own = byEffect.get(effect) ?? [];
    if (!probe.isOutOfTime() && isInFreshClone(effect, inquiry)) {
      for (const finding of own) revised.set(finding, { ...finding, spared: "" });
      continue;
    }
    const site = siteOf(invocation, inquiry);
    if (!site) {
      if (own.length === 0) raised.push(...unchecked(effect, inquiry));
      continue;
    }
    const looked = works.map((work) => ({ work, ...probe.answer(() => stakeIn(site, work)) }));
    if (own.length === 0) raised.push(...looked.flatMap((each) => uncovered(effect, each, site)));
    const mayLose = looked.some(({ work, found, unknown }) => work.of === "remote" || unknown || found.losses[0]);
    const isSpared = own.length > 0 && !mayLose && answerHolds(effect, site, earlier);
    if (mayLose) earlier.losing.add(invocation);
    if (isSpared) earlier.spared.add(invocation);
    const spared = isSpared && works[0] ? nothingLost(works[0]) : undefined;
    for (const finding of own)
      revised.set(finding, { ...informed(withoutUseless(finding, site), looked, site), spared });
  }
  return [...findings.map((finding) => revised.get(finding) ?? finding), ...raised];
};
