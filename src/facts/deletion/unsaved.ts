import { isAtOrInside } from "../../base/paths.ts";
import type { Finding } from "../../model/finding.ts";
import { findUnsavedFiles } from "../git/files.ts";
import { repositoriesTouched } from "../git/repositories.ts";
import { stillUnsaved } from "../git/saved.ts";
import { findUnpushed } from "../git/unpushed.ts";
import type { Inquiry } from "../inquiry.ts";
import { amount, describe, shownFrom } from "../loss.ts";
import { FACT_RULES, findingFor } from "../rules.ts";
import type { Deletion } from "./deletion.ts";

/** Work in the deleted folders that exists nowhere else. */
export function findUnsaved(deletions: readonly Deletion[], inquiry: Inquiry): Finding[] {
  const { probe, analysis } = inquiry;
  const all = deletions.flatMap(({ paths }) => paths);
  const edits = deletions.flatMap(({ effect, paths }) => {
    const names = repositoriesTouched(probe, paths).flatMap((repository) => {
      const { found } = findUnsavedFiles(probe, repository, all, { onlyTracked: true });
      const { edited, staged } = stillUnsaved(found, repository, effect.invocation, inquiry);
      return [...new Set([...edited, ...staged])].filter((file) => paths.some((path) => isAtOrInside(file, path)));
    });
    if (names.length === 0) return [];
    const files = shownFrom(probe, analysis.cwd, { names, isPartial: false });
    const wording = describe({ claim: `Deletes your edits to ${amount(files, "file")}`, names: files.names });
    return findingFor(FACT_RULES.unsavedEdits, { ...wording, effect, invocation: effect.invocation });
  });
  return [...findUnpushed(deletions, inquiry), ...edits];
}
