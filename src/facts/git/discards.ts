import { isAtOrInside } from "../../base/paths.ts";
import type { Discard } from "../../model/effect.ts";
import type { AtStake, Finding } from "../../model/finding.ts";
import type { RuleInfo } from "../../model/rule.ts";
import type { Work } from "../../model/work.ts";
import { hasOtherSettings } from "../../programs/git/commands.ts";
import { stepsOf } from "../../programs/git/steps.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { quote } from "../../syntax/shell/word.ts";
import { changersBefore } from "../earlier.ts";
import type { LookUp } from "../inquiry.ts";
import { isLocal } from "../inquiry.ts";
import { describe } from "../loss.ts";
import { FACT_RULES, type FactFinding, findingFor } from "../rules.ts";
import type { Answer } from "../unknown.ts";
import { couldNotCheck, OUT_OF_TIME } from "../unknown.ts";
import { lostOnRemote, lostStashes, lostWithBranches } from "./lost-commits.ts";
import { lostEdits, lostUntracked, lostWithCheckout } from "./lost-files.ts";
import { type Site, siteOf } from "./site.ts";
import { NOT_SHOWN, NOTHING, type Stake } from "./stake.ts";
import { withoutUseless } from "./suggestions.ts";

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
    case "stashes":
      return lostStashes(site, work);
    case "remote":
      return lostOnRemote(site, work);
  }
}

/** What is said where a look-up finds nothing: in place of the rule's reason, and as the note if the line passes. */
const IF_NONE: Partial<Record<Work["of"], { reason: string; note: string }>> = {
  edits: { reason: "Discards any edits; there are none so far.", note: "no edits would be discarded" },
  untracked: {
    reason: "Deletes any untracked files; none matter so far.",
    note: "it deletes nothing that cannot be made again",
  },
  checkout: {
    reason: "Discards any work in that checkout; there is none so far.",
    note: "that checkout has no unsaved work",
  },
  branches: {
    reason: "Deletes a branch; so far it has no commits of its own.",
    note: "no commits are only on that branch",
  },
  stashes: { reason: "Deletes a stash; there is none so far.", note: "there is no such stash" },
};

/** The rule for a loss that the command's form does not show. */
function ruleOn(work: Work, { hasSecrets }: Stake): RuleInfo | undefined {
  if (work.of === "branches") return FACT_RULES.orphanedCommits;
  if (work.of === "checkout") return hasSecrets ? FACT_RULES.gitOnlyCopy : undefined;
  if (work.of !== "edits") return undefined;
  return work.isReversed ? FACT_RULES.reversedDiff : work.onlyIf && FACT_RULES.checkoutEdited;
}

type Looked = Answer<Stake> & { readonly work: Work };

const MOST_RECOVERIES = 3;
const UNCHECKED = "May discard work that exists nowhere else.";

function adviceToRecover({ analysis, probe, repository }: Site, recovery: readonly string[]): string {
  const isElsewhere = !isAtOrInside(probe.realPath(analysis.cwd) ?? "", repository.root);
  const git = isElsewhere ? `git -C ${quote(repository.root)}` : "git";
  const shown = recovery.slice(0, MOST_RECOVERIES).map((args) => `${git} ${args}`);
  return `To get them back: ${shown.join("; ")}${recovery.length > shown.length ? "; ..." : ""}`;
}

function filesAtStake(stakes: readonly Stake[]): AtStake | undefined {
  const all = stakes.flatMap(({ files }) => files ?? []);
  return all[0] && { ...all[0], paths: all.flatMap(({ paths }) => paths) };
}

/** A finding, with what was found in place of what its rule supposes. */
function informed(finding: Finding, looked: readonly Looked[], site: Site): FactFinding {
  const stakes = looked.map(({ found }) => found);
  const [first, ...others] = stakes.flatMap(({ losses }) => losses);
  const recovery = stakes.flatMap((stake) => stake.recovery ?? []);
  const atStake = filesAtStake(stakes);
  const known = { ...finding, atStake, lost: stakes.flatMap(({ taken = [] }) => taken) };
  const isRemote = looked.some(({ work }) => work.of === "remote");
  if (first) {
    const { reason, detail } = describe(first, ...others);
    const advice = [(atStake || isRemote) && finding.advice, recovery.length > 0 && adviceToRecover(site, recovery)];
    const details = [detail, isRemote && finding.reason, finding.detail];
    return { ...known, reason, detail: details.filter(Boolean).join(" "), advice: advice.filter(Boolean).join(" ") };
  }
  const unknown = looked.find((each) => each.unknown)?.unknown;
  const none = looked[0] && IF_NONE[looked[0].work.of];
  if (!none || unknown === NOT_SHOWN) return known;
  if (!unknown) return { ...known, reason: none.reason, isNoneSoFar: true };
  return { ...known, detail: `${couldNotCheck(unknown)} ${finding.detail ?? ""}`.trim() };
}

/** Findings for what no rule has flagged: a loss that only the repository shows, or files to keep a copy of. */
function uncovered(effect: Discard, looked: readonly Looked[], site: Site): FactFinding[] {
  const { invocation } = effect;
  return looked.flatMap((each) => {
    const { work, found, unknown } = each;
    const rule = ruleOn(work, found);
    if (rule && (found.losses.length > 0 || (unknown && unknown !== NOT_SHOWN)))
      return informed(findingFor(rule, { invocation, effect, reason: UNCHECKED }), [each], site);
    const quiet = findingFor(FACT_RULES.gitOnlyCopy, { invocation, effect, verdict: "allow" });
    return found.files ? informed(quiet, [each], site) : [];
  });
}

/** Silence would say that nothing is lost. */
function tooLate(effect: Discard): Finding[] {
  const [rule] = effect.works.flatMap((work) => ruleOn(work, NOTHING) ?? []);
  const wording = { reason: UNCHECKED, detail: couldNotCheck(OUT_OF_TIME) };
  return rule && isLocal(effect.invocation)
    ? [findingFor(rule, { ...wording, invocation: effect.invocation, effect })]
    : [];
}

/** The note for a command that is shown to lose nothing. `idle` are the earlier ones that are shown to change nothing. */
function noteIfSpared(looked: readonly Looked[], site: Site, idle: ReadonlySet<Invocation>): string | undefined {
  const { invocation, analysis, repository } = site;
  const isAboutFiles = looked.some(({ work }) => work.of !== "branches" && work.of !== "stashes");
  const isHarmless = (earlier: Invocation) => {
    const other = siteOf(earlier, site)?.repository;
    const onlySwitches =
      stepsOf(earlier)
        .map(({ does }) => does)
        .join() === "switch";
    return (
      idle.has(earlier) || (other && other.commonFolder !== repository.commonFolder) || (onlySwitches && !isAboutFiles)
    );
  };
  const isSpared =
    analysis.runs === "here" &&
    !analysis.limit &&
    !hasOtherSettings(invocation) &&
    looked.every(({ work, found, unknown }) => work.of !== "remote" && !unknown && found.losses.length === 0) &&
    changersBefore(invocation, analysis).every(isHarmless);
  return isSpared && looked[0] ? `Nothing is lost: ${IF_NONE[looked[0].work.of]?.note}.` : undefined;
}

/** With nothing to discard, it leaves HEAD and the tracked files as they are. */
const bringsNothingIn = (work: Work) =>
  work.of === "untracked" ||
  (work.of === "edits" && !work.onlyIf?.isCommit && (work.source?.text ?? "HEAD") === "HEAD") ||
  (work.of === "branches" && work.names.length === 0);

export const lookUp: LookUp = (findings, inquiry) => {
  const { analysis, probe } = inquiry;
  const idle = new Set<Invocation>();
  const revised = new Map<Finding, Finding>();
  const raised: Finding[] = [];
  for (const effect of analysis.effects.filter((each) => each.kind === "discard")) {
    const site = siteOf(effect.invocation, inquiry);
    const own = findings.filter((finding) => finding.effect === effect);
    if (!site && own.length === 0 && probe.isOutOfTime()) raised.push(...tooLate(effect));
    if (!site) continue;
    const looked = effect.works.map((work) => ({ work, ...probe.answer(() => stakeIn(site, work)) }));
    if (own.length === 0) raised.push(...uncovered(effect, looked, site));
    const spared = own.length > 0 ? noteIfSpared(looked, site, idle) : undefined;
    if (spared && effect.works.every(bringsNothingIn)) idle.add(effect.invocation);
    for (const finding of own)
      revised.set(finding, { ...informed(withoutUseless(finding, site), looked, site), spared });
  }
  return [...findings.map((finding) => revised.get(finding) ?? finding), ...raised];
};
