import type { Delete } from "../../effects/effect.ts";
import type { Finding } from "../../engine/finding.ts";
import { deletesFolder, type LookUp } from "../add-facts.ts";
import { countFiles } from "../count-files.ts";
import { expand, resolveEntry } from "../expand.ts";
import { amount, sharpen, size, withDetail } from "../loss.ts";
import type { Probe } from "../probe.ts";
import { judgeRealTargets } from "./links.ts";
import { findUnsaved } from "./unsaved.ts";

export interface Deletion {
  readonly effect: Delete;
  /** What is there to be deleted, as real paths. */
  readonly paths: readonly string[];
}

/** These rules know only that a folder goes. The others have something graver to say than a count. */
const LED_BY_COUNT = ["delete.outside", "delete.working-tree", "delete.temp-folder"];

function resolve(probe: Probe, effect: Delete): Deletion {
  const { invocation, recursive, target } = effect;
  const paths = expand(probe, target.word, invocation.cwd ?? "/").flatMap((spelled) => {
    const path = resolveEntry(probe, spelled);
    const stats = path ? probe.stat(path) : undefined;
    // Whoever names one file knows what is in it.
    return path && stats && (stats.isDirectory() ? recursive : target.contents) ? [path] : [];
  });
  return { effect, paths };
}

/** A message shows one finding of each rule, so the first of each carries the total. */
function withCounts(findings: readonly Finding[], deletions: readonly Deletion[], probe: Probe): Finding[] {
  const counted = new Set(["delete.system"]);
  return findings.map((finding) => {
    if (finding.effect?.kind !== "delete" || counted.has(finding.rule)) return finding;
    counted.add(finding.rule);
    const effects = new Set(findings.filter(({ rule }) => rule === finding.rule).map(({ effect }) => effect));
    const paths = deletions.filter(({ effect }) => effects.has(effect)).flatMap((deletion) => deletion.paths);
    const files = countFiles(probe, [...new Set(paths)]);
    if (files.names.length === 0) return finding;
    const claim = `Deletes ${amount(files, "file", "more than")} (${files.isPartial ? "over " : ""}${size(files.bytes)})`;
    return LED_BY_COUNT.includes(finding.rule)
      ? sharpen(finding, [{ claim, names: [] }])
      : withDetail(finding, `${claim}.`);
  });
}

export const lookUp: LookUp = (findings, inquiry) => {
  const { analysis, probe } = inquiry;
  const deletions = analysis.effects
    .filter(deletesFolder)
    // Nothing that is found there could add to a block, and /proc has no end.
    .filter(({ target }) => target.zone !== "root" && target.zone !== "system-folder")
    .map((effect) => resolve(probe, effect))
    .filter(({ paths }) => paths.length > 0);
  if (deletions.length === 0) return findings;
  const elsewhere = deletions.flatMap((deletion) => judgeRealTargets(deletion, findings, inquiry));
  return withCounts([...findUnsaved(deletions, inquiry), ...findings, ...elsewhere], deletions, probe);
};
