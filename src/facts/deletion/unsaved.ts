import type { Delete } from "../../effects/effect.ts";
import type { Finding } from "../../engine/finding.ts";
import type { RuleInfo } from "../../rules/rule.ts";
import type { Inquiry } from "../add-facts.ts";
import { followsPush, followsSave } from "../earlier.ts";
import { findCommits, findStashes } from "../git/commits.ts";
import { findEdits } from "../git/edits.ts";
import { amount, describe, type Listed, shownFrom } from "../loss.ts";
import { isWithin } from "../paths.ts";
import { FACT_RULES, findingFor } from "../rules.ts";
import type { Deletion } from "./deletion.ts";
import { repositoriesTouched } from "./repositories.ts";

/** What one look-up found for one deletion. */
type Found = Listed & { readonly effect: Delete };

/** One finding for the whole line, so that its count is the total. */
function report(rule: RuleInfo, all: readonly Found[], claim: (total: Listed) => string): Finding[] {
  const effect = all.find(({ names }) => names.length > 0)?.effect;
  if (!effect) return [];
  const names = [...new Set(all.flatMap((found) => found.names))];
  const wording = describe({ claim: claim({ names, isPartial: all.some(({ isPartial }) => isPartial) }), names });
  return [findingFor(rule, { ...wording, effect, invocation: effect.invocation })];
}

/** Work in the deleted folders that exists nowhere else. */
export function findUnsaved(deletions: readonly Deletion[], { probe, analysis }: Inquiry): Finding[] {
  const [edits, commits]: [Found[], Found[]] = [[], []];
  for (const { effect, paths } of deletions) {
    for (const repository of repositoriesTouched(probe, paths)) {
      const { root, commonFolder } = repository;
      const files = findEdits(probe, repository, { paths, staged: true, unstaged: true });
      if (files.names.length > 0 && !followsSave(effect.invocation, analysis)) {
        edits.push({ ...shownFrom(probe, analysis.cwd, files), effect });
      }
      // A linked worktree or a submodule keeps its commits somewhere else.
      const history = probe.realPath(commonFolder) ?? commonFolder;
      if (!paths.some((path) => isWithin(path, history))) continue;
      if (!followsPush(effect.invocation, analysis)) {
        commits.push({ ...findCommits(probe, root, ["--branches", "--not", "--remotes"]), effect });
      }
      // A stash is a commit that no push takes along.
      const stashes = findStashes(probe, repository).map((message, place) => `stash@{${place}} ${message}`);
      commits.push({ names: stashes, isPartial: false, effect });
    }
  }
  return [
    ...report(FACT_RULES.unpushedCommits, commits, (total) => `Deletes ${amount(total, "unpushed commit")}`),
    ...report(FACT_RULES.unsavedEdits, edits, (total) => `Deletes your edits to ${amount(total, "file")}`),
  ];
}
