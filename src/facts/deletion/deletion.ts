import type { Delete } from "../../model/effect.ts";
import type { Finding } from "../../model/finding.ts";
import { countFiles } from "../count-files.ts";
import { entriesOf } from "../expand.ts";
import type { LookUp } from "../inquiry.ts";
import { isLocal } from "../inquiry.ts";
import { judgeRealTargets } from "../links.ts";
import { amount, sharpen, size } from "../loss.ts";
import { inTime, isFolder, type Probe } from "../probe.ts";
import { deletesFolder } from "./gate.ts";
import { findUnsaved } from "./unsaved.ts";

export interface Deletion {
  readonly effect: Delete;
  /** What is there to be deleted, as real paths. */
  readonly paths: readonly string[];
}

// Each is searched for repositories. More would leave no time to look into any.
const MAX_FOLDERS = 100;

/** These rules know only that a folder goes. The others have something graver to say than a count. */
const LED_BY_COUNT = ["delete.outside", "delete.working-tree", "delete.temp-folder"];

function resolve(probe: Probe, effect: Delete): Deletion {
  const paths = entriesOf(probe, effect).filter((path) => effect.recursive || !isFolder(probe, path));
  return { effect, paths };
}

/** Whoever names one file knows what is in it. */
const unnamed = (probe: Probe, { effect, paths }: Deletion): Deletion => ({
  effect,
  paths: effect.target.contents ? paths : paths.filter((path) => isFolder(probe, path)),
});

/** Gives the line's total once, with the deletion that will lead the message. */
function withCount(findings: readonly Finding[], deletions: readonly Deletion[], probe: Probe): readonly Finding[] {
  const flagged = findings.filter(({ effect }) => effect?.kind === "delete" && isLocal(effect.invocation));
  const lead = flagged.find(({ verdict }) => verdict === "block") ?? flagged[0];
  if (!lead || !deletions.some(({ effect }) => effect === lead.effect) || lead.rule === "delete.system")
    return findings;
  const files = countFiles(
    probe,
    deletions.flatMap(({ paths }) => paths),
  );
  if (files.names.length === 0) return findings;
  const total = `${amount(files, "file", "more than")} (${files.isPartial ? "over " : ""}${size(files.bytes)})`;
  const counted = LED_BY_COUNT.includes(lead.rule)
    ? sharpen(lead, [{ claim: `Deletes ${total}`, names: [] }])
    : { ...lead, detail: `${lead.detail ?? ""} In all, ${total}.`.trim() };
  return findings.map((finding) => (finding === lead ? counted : finding));
}

export const lookUp: LookUp = (findings, inquiry) => {
  const { analysis, probe } = inquiry;
  const effects = analysis.effects
    .filter(deletesFolder)
    // Nothing that is found there could add to a block, and /proc has no end.
    .filter(({ target }) => target.zone !== "root" && target.zone !== "system-folder");
  const deletions = inTime(probe, effects, (effect) => resolve(probe, effect));
  const folders = deletions
    .map((deletion) => unnamed(probe, deletion))
    .filter(({ paths }) => paths.length > 0)
    .slice(0, MAX_FOLDERS);
  const elsewhere = folders.flatMap(({ effect, paths }) => judgeRealTargets(effect, paths, findings, inquiry));
  const unsaved = findUnsaved(folders, inquiry);
  return withCount([...unsaved, ...findings, ...elsewhere], deletions, probe);
};
