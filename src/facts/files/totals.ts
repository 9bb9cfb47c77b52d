import { size } from "../../base/amounts.ts";
import { printable } from "../../base/text.ts";
import { effectRuleOf } from "../../engine/match.ts";
import type { Finding } from "../../model/finding.ts";
import { LONGEST_REASON } from "../../model/finding.ts";
import { shownName } from "../../model/known-paths.ts";
import type { Inquiry } from "../inquiry.ts";
import { amount, type Listed, namely, sentences, shownFrom } from "../loss.ts";
import { isFolder, type Probe } from "../probe.ts";
import type { FactFinding } from "../rules.ts";
import type { FileStake } from "./stakes.ts";
import { isDeletion, type Taking } from "./taking.ts";
import { bytesOf, MOST_FILES, walk } from "./walk.ts";

/** `3 files (2 MB)` */
export const countAndSize = (probe: Probe, files: Listed): string =>
  `${amount(files, "file")} (${size(bytesOf(probe, files.names))})`;

/** Files as the person who typed the line would name them. */
export const shown = (files: Listed, { probe, analysis }: Inquiry): Listed =>
  shownFrom(probe, analysis.cwd, files, analysis.home);

/** Of several targets, the one with the most to lose is named first. A secret outweighs any number of other files. */
export function weighed(finding: Finding, { secrets, edits, others }: FileStake): Finding {
  const lost = secrets.length * MOST_FILES ** 2 + edits.length + others.length;
  return { ...finding, weight: (finding.weight ?? 0) + lost };
}

/** The folder that holds all that is deleted, if the line has just one and the finding says no more than its name. */
function solePlace({ detail }: Finding, deletions: readonly Taking[], probe: Probe): string | undefined {
  const [only, ...others] = deletions.filter(({ paths }) => paths.length > 0).map(({ effect }) => effect.target);
  if (!only || others.length > 0 || detail !== `Target: ${shownName(only)}.`) return undefined;
  if (!isFolder(probe, only.path ?? "")) return undefined;
  return printable(only.inHome ? `~/${only.inHome}` : shownName(only));
}

/** Gives the line's total once, with the rule that will lead the message. */
export function withTotal(
  findings: readonly Finding[],
  takings: readonly Taking[],
  inquiry: Inquiry,
): readonly Finding[] {
  const { probe } = inquiry;
  const deletions = takings.filter((taking) => isDeletion(taking) && taking.certainty === "exact");
  const counted = new Set<Finding["effect"]>(deletions.map(({ effect }) => effect));
  const asking = findings.filter(
    ({ effect, verdict, spared }) => counted.has(effect) && verdict !== "allow" && spared === undefined,
  );
  const first = asking.find(({ verdict }) => verdict === "block") ?? asking[0];
  const leadsWithCount = first && effectRuleOf(first)?.loss === "counted";
  if (!first || !(leadsWithCount || deletions.some(({ isWholesale }) => isWholesale))) return findings;

  const paths = deletions.flatMap((deletion) => deletion.paths);
  const { found, unknown } = probe.answer(() => walk(probe, paths, MOST_FILES));
  if (found.names.length === 0) return findings;
  const files = { ...found, isPartial: found.isPartial || Boolean(unknown) || takings.some((each) => each.unknown) };
  const total = countAndSize(probe, files);
  // A glob or a search does not show on the line what it takes.
  const matches = deletions
    .filter(({ effect: { target } }) => target.word.kind === "glob" || target.search)
    .flatMap((each) => each.paths);
  const named = matches.length > 0 ? namely(shown({ names: matches, isPartial: false }, inquiry).names) : "";
  const told = (finding: FactFinding): Finding => {
    if (!leadsWithCount)
      return { ...finding, detail: sentences(finding.detail, `In all, ${total}.`, finding.isFromLookUp ? "" : named) };
    const place = solePlace(finding, deletions, probe);
    const reason = `Deletes ${total} in ${place}.`;
    if (place && reason.length <= LONGEST_REASON) return { ...finding, reason, detail: sentences(named) };
    return { ...finding, reason: `Deletes ${total}.`, detail: sentences(finding.detail, named) };
  };
  const leading = new Set(asking.filter(({ rule }) => rule === first.rule));
  return findings.map((finding) => (leading.has(finding) ? told(finding) : finding));
}
