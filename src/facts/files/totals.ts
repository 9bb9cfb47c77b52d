import { effectRuleOf } from "../../engine/match.ts";
import type { Finding } from "../../model/finding.ts";
import { amount, sharpen, size } from "../loss.ts";
import type { Probe } from "../probe.ts";
import type { FileStake } from "./stakes.ts";
import { isDeletion, type Taking } from "./taking.ts";
import { bytesOf, MOST_FILES, walk } from "./walk.ts";

/** Of several targets, the one with the most to lose is named first. A secret outweighs any number of other files. */
export function weighed(finding: Finding, { secrets, edits, others }: FileStake): Finding {
  const lost = secrets.length * MOST_FILES ** 2 + edits.length + others.length;
  return { ...finding, weight: (finding.weight ?? 0) + lost };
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
  const told = (finding: Finding) =>
    leadsWithCount
      ? sharpen(finding, [{ claim: `Deletes ${total}`, names: [] }])
      : { ...finding, detail: `${finding.detail ?? ""} In all, ${total}.`.trim() };
  const leading = new Set(asking.filter(({ rule }) => rule === first.rule));
  return findings.map((finding) => (leading.has(finding) ? told(finding) : finding));
}
