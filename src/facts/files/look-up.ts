import { isUnder } from "../../base/glob.ts";
import { followLinks } from "../../base/os/links.ts";
import { effectRuleOf } from "../../engine/match.ts";
import type { Delete, Effect } from "../../model/effect.ts";
import type { Finding } from "../../model/finding.ts";
import { isDatabaseName } from "../../model/remade.ts";
import { isSecretFile } from "../../model/secret-files.ts";
import { zoneOf } from "../../model/zones.ts";
import { basename } from "../../syntax/shell/word.ts";
import { findUnpushed } from "../git/unpushed.ts";
import type { Inquiry, LookUp } from "../inquiry.ts";
import { judgeRealTargets } from "../links.ts";
import { sharpen } from "../loss.ts";
import { isFolder, type Probe } from "../probe.ts";
import type { FactFinding } from "../rules.ts";
import { couldNotCheck, TOO_MANY_FILES } from "../unknown.ts";
import { filesToCopy } from "./copies.ts";
import { isUndisturbed } from "./elsewhere.ts";
import { changesToLookAt } from "./gate.ts";
import { type FileStake, isEdit, isInTemp, stakesOf } from "./stakes.ts";
import { type Taking, takingOf } from "./taking.ts";
import { MOST_FILES, walk } from "./walk.ts";
import { reportAll, reportOnlyCopies, reportUnseenSecret, total, whyNothingIsLost } from "./wording.ts";

// Judges a line by the files that it would lose. The table in docs/consequences.md is decided here.

type Deletion = Taking & { readonly effect: Delete };

const isDeletion = (taking: Taking): taking is Deletion => taking.effect.kind === "delete";

const isShredding = (taking: Taking) => isDeletion(taking) && taking.effect.isShredded === true;

/** A file that has gone already may still be in a copy. */
function shreddedBy({ paths, effect: { target } }: Taking): readonly string[] {
  const isNamed = target.word.kind === "literal" && !target.search;
  return paths.length === 0 && isNamed && target.path ? [followLinks(target.path)] : paths;
}

/** The folders that are deleted whole, or emptied. */
function foldersDeleted(probe: Probe, takings: readonly Taking[]): Deletion[] {
  return takings.filter(isDeletion).flatMap((deletion) => {
    const { target, extent } = deletion.effect;
    const paths = deletion.paths.filter((path) => (target.contents && extent === "named") || isFolder(probe, path));
    return paths.length > 0 && deletion.certainty !== "guess" ? { ...deletion, paths } : [];
  });
}

/** A finding that asks for nothing, and carries the files to be copied. */
const toCopy = ({ effect }: Taking, atStake: Finding["atStake"]): Finding => ({
  rule: "undo.copy",
  verdict: "allow",
  reason: "Takes files that may exist nowhere else.",
  atStake,
  invocation: effect.invocation,
  effect,
});

/** Whether it is worth a question if no copy can be kept. */
function needsCopy({ taking, edits, others }: FileStake, { analysis: { home = "/root" } }: Inquiry): boolean {
  const { effect, certainty, isWholesale, isUpdate } = taking;
  const liesInTemp = (path: string) => zoneOf(path, { home: "/", tree: undefined }) === "temp";
  if (certainty !== "exact" || isEdit(taking) || (liesInTemp(effect.target.path ?? "") && !liesInTemp(home)))
    return false;
  // To refresh a backup or an installation is what such a line is for.
  if (isUpdate && effect.target.zone !== "tree" && effect.target.zone !== "in-tree") return false;
  const mayBeFolder = taking.unknown !== undefined && effect.kind === "delete" && effect.recursive;
  return isWholesale || mayBeFolder || [...edits, ...others].some((path) => isDatabaseName(basename(path)));
}

function copyOf(stake: FileStake, isAsked: boolean, takesHistory: boolean, inquiry: Inquiry): Finding[] {
  const { taking } = stake;
  const files =
    isInTemp(taking) && !takesHistory && stake.edits.length === 0
      ? undefined
      : filesToCopy(inquiry.probe, stake, takesHistory);
  const copy = files && files.paths.length > 0 ? files : undefined;
  const question =
    !isAsked && (files || taking.unknown) && needsCopy(stake, inquiry) ? reportOnlyCopies(stake) : undefined;
  // What could not be listed is in no copy.
  if (taking.unknown && question) return [{ ...question, atStake: copy }];
  return copy ? [toCopy(taking, { ...copy, ifNoCopy: question })] : [];
}

/** Spares a rule that fears a loss where there is none. Build output that it spared by name may prove to be more. */
function reconsider(finding: Finding, stake: FileStake, takesHistory: boolean, inquiry: Inquiry): FactFinding {
  const { analysis, probe } = inquiry;
  const { taking, secrets, edits, others, unknown } = stake;
  if (!effectRuleOf(finding)?.loss || finding.verdict === "block") return finding;
  if (unknown && unknown !== TOO_MANY_FILES) {
    return { ...finding, spared: undefined, detail: `${finding.detail ?? ""} ${couldNotCheck(unknown)}`.trim() };
  }
  if (unknown || takesHistory || secrets.length + edits.length + others.length > 0)
    return { ...finding, spared: undefined };
  const isKnown =
    analysis.runs === "here" &&
    probe.realPath(analysis.cwd) !== undefined &&
    taking.certainty !== "guess" &&
    !isInTemp(taking) &&
    isUndisturbed(taking.effect, inquiry);
  return isKnown
    ? { ...finding, spared: finding.spared ?? whyNothingIsLost(stake) }
    : { ...finding, isNoneSoFar: taking.certainty !== "guess" };
}

/** Gives the line's total once, with the deletion that will lead the message. */
function withCount(findings: readonly Finding[], takings: readonly Taking[], probe: Probe): readonly Finding[] {
  const deletions = takings.filter((taking) => isDeletion(taking) && taking.certainty === "exact");
  const counted = new Set<Effect | undefined>(deletions.map(({ effect }) => effect));
  const asking = findings.filter(
    ({ effect, verdict, spared }) => counted.has(effect) && verdict !== "allow" && spared === undefined,
  );
  if (asking.length === 0 || !deletions.some(({ isWholesale }) => isWholesale)) return findings;
  const files = walk(
    probe,
    deletions.flatMap(({ paths }) => paths),
    MOST_FILES,
  );
  if (files.names.length === 0) return findings;
  const sum = total(probe, files);
  const leadsWithCount = (finding: Finding) => effectRuleOf(finding)?.loss === "counted";
  const withTotal = (finding: Finding) =>
    leadsWithCount(finding)
      ? sharpen(finding, [{ claim: `Deletes ${sum}`, names: [] }])
      : { ...finding, detail: `${finding.detail ?? ""} In all, ${sum}.`.trim() };
  const [first] = [...asking.filter(({ verdict }) => verdict === "block"), ...asking];
  const leads = new Set(asking.filter(({ rule }) => rule === first?.rule));
  return findings.map((finding) => (leads.has(finding) ? withTotal(finding) : finding));
}

export const lookUp: LookUp = (found, inquiry) => {
  const { analysis, probe } = inquiry;
  const takings = changesToLookAt(analysis, found).map((effect) => takingOf(effect, inquiry));
  const shreddings = takings
    .filter(isShredding)
    .map((taking) => toCopy(taking, { paths: shreddedBy(taking), change: "shredded" }));
  const folders = foldersDeleted(probe, takings);
  const behindLinks = folders.flatMap(({ effect, paths }) =>
    effect.target.search ? [] : judgeRealTargets(effect, paths, found, inquiry),
  );
  const findings = [...found, ...behindLinks];
  if (findings.some(({ effect, verdict }) => effect?.kind === "delete" && verdict === "block"))
    return withCount(findings, takings, probe);

  const unpushed = findUnpushed(folders, inquiry);
  const withHistory = new Set(unpushed.map(({ effect }) => effect));
  const asked = new Set(findings.map(({ effect }) => effect));
  const isAsked = ({ effect }: Taking) => asked.has(effect);
  const stakes = stakesOf(
    takings.filter((taking) => !isShredding(taking)),
    isAsked,
    inquiry,
  );

  const sure = stakes.filter(({ taking }) => taking.certainty === "exact" && !isEdit(taking));
  // A rule on keys says enough of one that the line names.
  const unsaid = sure.filter(({ taking }) => taking.isWholesale || !isAsked(taking));
  const isUnseenSecret = ({ taking }: FileStake) =>
    taking.unknown && taking.paths.length === 0 && isSecretFile(taking.effect.target.path ?? "");
  const raised = [
    ...unpushed,
    ...reportAll("secrets", unsaid, inquiry),
    ...unsaid.filter(isUnseenSecret).map(reportUnseenSecret),
    ...reportAll(
      "edits",
      sure.filter(({ taking }) => taking.isWholesale),
      inquiry,
    ),
  ];
  for (const { effect } of raised) asked.add(effect);

  const byEffect = new Map<Effect | undefined, FileStake>(stakes.map((stake) => [stake.taking.effect, stake]));
  const reconsidered = findings.map((finding) => {
    const stake = byEffect.get(finding.effect);
    return stake ? reconsider(finding, stake, withHistory.has(finding.effect), inquiry) : finding;
  });
  const copies = stakes.flatMap((stake) =>
    copyOf(stake, isAsked(stake.taking), withHistory.has(stake.taking.effect), inquiry),
  );
  // The store refuses these, and the question then says that they have no copy.
  const secrets = stakes
    .filter(({ taking, secrets }) => isAsked(taking) && secrets.length > 0)
    .map(({ taking, secrets }) => toCopy(taking, { paths: secrets, change: "overwritten" }));
  return [...withCount([...raised, ...reconsidered], takings, probe), ...copies, ...secrets, ...shreddings];
};
