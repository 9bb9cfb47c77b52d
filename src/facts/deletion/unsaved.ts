import type { Delete } from "../../effects/effect.ts";
import type { Finding } from "../../engine/finding.ts";
import type { RuleInfo } from "../../rules/rule.ts";
import type { Inquiry } from "../add-facts.ts";
import { followsPush, stillUnsaved } from "../earlier.ts";
import { findCommits, findStashes } from "../git/commits.ts";
import { type Edits, findEdits } from "../git/edits.ts";
import { isDetachedWork, type Repository } from "../git/repository.ts";
import { seenBy } from "../git/site.ts";
import { amount, describe, grouped, type Listed, shownFrom } from "../loss.ts";
import { isAtOrInside } from "../paths.ts";
import { FACT_RULES, findingFor } from "../rules.ts";
import type { Deletion } from "./deletion.ts";
import { repositoriesTouched } from "./repositories.ts";

/** What one look-up found for one deletion. */
type Found = Listed & { readonly effect: Delete };

/** Each finding gives the line's total. There is one for each deletion, so that an exception for one path excuses no other. */
function report(rule: RuleInfo, all: readonly Found[], claim: (total: Listed) => string): Finding[] {
  const effects = new Set(all.flatMap(({ names, effect }) => (names.length > 0 ? [effect] : [])));
  if (effects.size === 0) return [];
  const names = [...new Set(all.flatMap((found) => found.names))];
  const wording = describe({ claim: claim({ names, isPartial: all.some(({ isPartial }) => isPartial) }), names });
  return [...effects].map((effect) => findingFor(rule, { ...wording, effect, invocation: effect.invocation }));
}

/** The commits that go with a repository. A linked worktree or a submodule keeps its own somewhere else. */
function commitsIn(repository: Repository, { effect, paths }: Deletion, { probe, analysis }: Inquiry): Found[] {
  const history = probe.realPath(repository.commonFolder) ?? repository.commonFolder;
  if (!paths.some((path) => isAtOrInside(history, path))) return [];
  // A stash is a commit that no push takes along.
  const names = findStashes(probe, repository).map((message, place) => `stash@{${place}} ${message}`);
  const stashes = { names, isPartial: false, effect };
  if (followsPush(effect.invocation, analysis)) return [stashes];
  const tips = isDetachedWork(probe, repository) ? ["HEAD", "--branches"] : ["--branches"];
  return [{ ...findCommits(probe, repository.root, [...tips, "--not", "--remotes"]), effect }, stashes];
}

function editsIn(repository: Repository, { effect, paths }: Deletion, { probe, analysis }: Inquiry): Found & Edits {
  const kinds = stillUnsaved({ staged: true, unstaged: true }, effect.invocation, analysis);
  return {
    ...shownFrom(probe, analysis.cwd, findEdits(probe, repository, { ...kinds, paths, submodules: true })),
    effect,
  };
}

/** Silence would say that there are no edits. */
function reportUnchecked(edits: readonly (Found & Edits)[]): Finding[] {
  return edits.flatMap(({ effect, names, tooMany }) => {
    if (!tooMany || names.length > 0) return [];
    const reason = `Deletes ${grouped(tooMany)} tracked files, too many to check for edits.`;
    const advice = "git status shows whether there are any.";
    return findingFor(FACT_RULES.unsavedEdits, { reason, advice, effect, invocation: effect.invocation });
  });
}

/** Work in the deleted folders that exists nowhere else. Edits come last, as they may take all the time that is left. */
export function findUnsaved(deletions: readonly Deletion[], inquiry: Inquiry): Finding[] {
  const touched = deletions.flatMap((deletion) =>
    repositoriesTouched(inquiry.probe, deletion.paths).map((repository) => ({
      repository,
      deletion,
      own: { ...inquiry, analysis: seenBy(repository, inquiry) },
    })),
  );
  const commits = touched.flatMap(({ repository, deletion, own }) => commitsIn(repository, deletion, own));
  const edits = touched.map(({ repository, deletion, own }) => editsIn(repository, deletion, own));
  return [
    ...report(FACT_RULES.unpushedCommits, commits, (total) => `Deletes ${amount(total, "unpushed commit")}`),
    ...report(FACT_RULES.unsavedEdits, edits, (total) => `Deletes your edits to ${amount(total, "file")}`),
    ...reportUnchecked(edits),
  ];
}
