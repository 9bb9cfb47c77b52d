import { isAtOrInside } from "../../base/paths.ts";
import type { AtStake, Finding } from "../../model/finding.ts";
import type { Work } from "../../model/work.ts";
import { quote } from "../../syntax/shell/word.ts";
import { changersBefore } from "../earlier.ts";
import { describe, sentences } from "../loss.ts";
import type { FactFinding } from "../rules.ts";
import { couldNotCheck } from "../unknown.ts";
import type { Site } from "./site.ts";
import { type Looked, NOT_SHOWN, type Stake } from "./stake.ts";

/** What is said in place of the rule's reason where a look-up finds nothing, and the line asks all the same. */
const IF_NONE: Partial<Record<Work["of"], string>> = {
  edits: "Discards any edits; there are none so far.",
  untracked: "Deletes any untracked files; none matter so far.",
  checkout: "Discards any work in that checkout; there is none so far.",
  branches: "Deletes a branch; so far it has no commits of its own.",
  tags: "Deletes a tag; there is no such tag so far.",
  stashes: "Deletes a stash; none holds unsaved work so far.",
};

const MOST_RECOVERIES = 3;

export function adviceToRecover({ analysis, probe, repository }: Site, recovery: readonly string[]): string {
  const isElsewhere = !isAtOrInside(probe.realPath(analysis.cwd) ?? "", repository.root);
  const git = isElsewhere ? `git -C ${quote(repository.root)}` : "git";
  const shown = recovery.slice(0, MOST_RECOVERIES).map((args) => `${git} ${args}`);
  return `To get that back: ${shown.join("; ")}${recovery.length > shown.length ? "; ..." : ""}`;
}

function filesAtStake(stakes: readonly Stake[]): AtStake | undefined {
  const all = stakes.flatMap(({ files }) => files ?? []);
  return all[0] && { ...all[0], paths: all.flatMap(({ paths }) => paths) };
}

/** The lost commits say all of a forced push, but not that a branch goes too. */
function deletesOnRemote({ work }: Looked): boolean {
  if (work.of !== "remote" || work.updates === "branches") return false;
  return work.updates === "mirror" || work.updates.some(({ source }) => !source);
}

/** A finding, with what was found in place of what its rule supposes. */
export function informed(finding: Finding, looked: readonly Looked[], site: Site): FactFinding {
  const stakes = looked.map(({ found }) => found);
  const [first, ...others] = stakes.flatMap(({ losses }) => losses);
  const recovery = stakes.flatMap((stake) => stake.recovery ?? []);
  const atStake = filesAtStake(stakes);
  const known = { ...finding, atStake, lost: stakes.flatMap(({ taken = [] }) => taken) };
  const isRemote = looked.some(({ work }) => work.of === "remote");
  if (first) {
    const { reason, detail } = describe(first, ...others);
    // A rule's advice is on files or on the remote. For commits here, the way back says more.
    const ownAdvice = (atStake !== undefined || isRemote) && finding.advice;
    // What saves the edits, such as `reset --keep`, drops the commits all the same.
    const isNoSafer = recovery.length > 0 && looked.some(({ work }) => work.of === "edits");
    return {
      ...known,
      suggestion: isNoSafer ? undefined : finding.suggestion,
      reason,
      detail: sentences(detail, looked.some(deletesOnRemote) && finding.reason, finding.detail),
      advice: sentences(ownAdvice, recovery.length > 0 && adviceToRecover(site, recovery)),
    };
  }
  const unknown = looked.find((each) => each.unknown)?.unknown;
  const none = looked[0] && IF_NONE[looked[0].work.of];
  if (!none || unknown === NOT_SHOWN) return known;
  if (!unknown) {
    const isPreceded = changersBefore(site.invocation, site.analysis).length > 0;
    const advice = isPreceded ? "An earlier command on the line may change that." : undefined;
    return { ...known, reason: none, advice, isNoneSoFar: true };
  }
  return { ...known, detail: sentences(couldNotCheck(unknown), finding.detail) };
}
