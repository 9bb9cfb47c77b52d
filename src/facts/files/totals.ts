import { size } from "../../base/amounts.ts";
import { printable } from "../../base/text.ts";
import { effectRuleOf } from "../../engine/match.ts";
import type { Finding } from "../../model/finding.ts";
import { LONGEST_REASON } from "../../model/finding.ts";
import { shownName } from "../../model/known-paths.ts";
import { amount } from "../loss.ts";
import { isFolder, type Probe } from "../probe.ts";
import type { FileStake } from "./stakes.ts";
import { isDeletion, type Taking } from "./taking.ts";
import { bytesOf, MOST_FILES, walk } from "./walk.ts";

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
export function withTotal(findings: readonly Finding[], takings: readonly Taking[], probe: Probe): readonly Finding[] {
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
  const total = `${amount(files, "file")} (${size(bytesOf(probe, files.names))})`;
  const told = (finding: Finding) => {
    if (!leadsWithCount) return { ...finding, detail: `${finding.detail ?? ""} In all, ${total}.`.trim() };
    const place = solePlace(finding, deletions, probe);
    const reason = `Deletes ${total} in ${place}.`;
    if (place && reason.length <= LONGEST_REASON) return { ...finding, reason, detail: undefined };
    return { ...finding, reason: `Deletes ${total}.` };
  };
  const leading = new Set(asking.filter(({ rule }) => rule === first.rule));
  return findings.map((finding) => (leading.has(finding) ? told(finding) : finding));
}
