import type { Finding } from "../../model/finding.ts";
import { findUnpushed } from "../git/unpushed.ts";
import type { LookUp } from "../inquiry.ts";
import { judgeRealTargets } from "../links.ts";
import { isFolder, type Probe } from "../probe.ts";
import { copiesFor, dropCopiesFor } from "./copies.ts";
import { changesToLookAt } from "./gate.ts";
import { findOwnFiles } from "./own-files.ts";
import { questionsOn } from "./questions.ts";
import { reconsider } from "./sparing.ts";
import { type FileStake, stakesOf } from "./stakes.ts";
import { type DeleteTaking, isDeletion, isShredding, type Taking, takingOf } from "./taking.ts";
import { weighed, withTotal } from "./totals.ts";

// Judges a line by the files that it would lose, as the table in docs/consequences.md says. In three steps:
// what each change takes (taking.ts), which of that exists nowhere else (stakes.ts), and what follows from it.

/** The folders that are deleted whole, or emptied. */
function foldersDeleted(probe: Probe, takings: readonly Taking[]): DeleteTaking[] {
  return takings.filter(isDeletion).flatMap((deletion) => {
    const { target, extent } = deletion.effect;
    const paths = deletion.paths.filter((path) => (target.contents && extent === "named") || isFolder(probe, path));
    return paths.length > 0 && deletion.certainty !== "guess" ? { ...deletion, paths } : [];
  });
}

const effectsOf = (findings: readonly Finding[]) => new Set(findings.map(({ effect }) => effect));

export const lookUp: LookUp = (found, inquiry) => {
  const { analysis, probe } = inquiry;
  const takings = changesToLookAt(analysis, found).map((effect) => takingOf(effect, inquiry));
  const folders = foldersDeleted(probe, takings);
  const behindLinks = folders
    .filter(({ effect }) => !effect.target.search && !probe.isOutOfTime())
    .flatMap(({ effect, paths }) => judgeRealTargets(effect, paths, found, inquiry));
  const byRules = [...found, ...behindLinks, ...findOwnFiles(takings, found, inquiry)];
  const isBlocked = byRules.some(({ effect, verdict }) => effect?.kind === "delete" && verdict === "block");
  if (isBlocked) return withTotal(byRules, takings, inquiry);

  const unpushed = findUnpushed(folders, inquiry);
  const marks = { flagged: effectsOf(byRules), withHistory: effectsOf(unpushed) };
  const copyable = takings.filter((taking) => !isShredding(taking));
  const stakes = stakesOf(copyable, marks, inquiry);
  const stakeOn = new Map<Finding["effect"], FileStake>(stakes.map((each) => [each.taking.effect, each]));

  const findings = [...unpushed, ...questionsOn(stakes, inquiry), ...byRules].map((finding) => {
    const stake = stakeOn.get(finding.effect);
    return stake ? weighed(reconsider(finding, stake, inquiry), stake) : finding;
  });
  const asked = effectsOf(findings);
  return [
    ...withTotal(findings, takings, inquiry),
    ...stakes.flatMap((stake) => copiesFor(stake, asked.has(stake.taking.effect), inquiry)),
    ...takings.filter(isShredding).map(dropCopiesFor),
  ];
};
