import { foldersUpFrom } from "../../base/paths.ts";
import type { Delete } from "../../model/effect.ts";
import type { Finding } from "../../model/finding.ts";
import type { RuleInfo } from "../../model/rule.ts";
import { followsPush, stillUnsaved } from "../earlier.ts";
import { findCommits, findStashes } from "../git/commits.ts";
import { type Edits, findEdits } from "../git/edits.ts";
import { isDetachedWork, type Repository } from "../git/repository.ts";
import { earlierIn } from "../git/site.ts";
import type { Inquiry } from "../inquiry.ts";
import { amount, describe, type Listed, shownFrom } from "../loss.ts";
import { inTime } from "../probe.ts";
import { FACT_RULES, findingFor } from "../rules.ts";
import type { Deletion } from "./deletion.ts";
import { repositoriesTouched } from "./repositories.ts";

/** The deletions that meet one repository in the same state. One look serves them all. */
interface Batch {
  readonly repository: Repository;
  readonly state: { readonly staged: boolean; readonly unstaged: boolean; readonly isPushed: boolean };
  readonly deletions: Deletion[];
}

/** What a look-up found, and the deletions that take it. */
type Found = Listed & { readonly effects: readonly Delete[] };

function batchesOf(deletions: readonly Deletion[], inquiry: Inquiry): Batch[] {
  const batches = new Map<string, Batch>();
  for (const deletion of deletions) {
    for (const repository of repositoriesTouched(inquiry.probe, deletion.paths)) {
      const earlier = earlierIn(repository, deletion.effect.invocation, inquiry);
      const state = { ...stillUnsaved({ staged: true, unstaged: true }, earlier), isPushed: followsPush(earlier) };
      const key = JSON.stringify([repository.root, state]);
      if (!batches.get(key)?.deletions.push(deletion)) batches.set(key, { repository, state, deletions: [deletion] });
    }
  }
  return [...batches.values()];
}

function takersOf(files: readonly string[], deletions: readonly Deletion[]): Delete[] {
  const holders = new Set(files.flatMap((file) => [...foldersUpFrom(file)]));
  return deletions.filter(({ paths }) => paths.some((path) => holders.has(path))).map(({ effect }) => effect);
}

/** The commits that go with a repository. A linked worktree or a submodule keeps its own somewhere else. */
function commitsIn({ repository, state, deletions }: Batch, { probe }: Inquiry): Found[] {
  const effects = takersOf([probe.realPath(repository.commonFolder) ?? repository.commonFolder], deletions);
  if (effects.length === 0) return [];
  // A stash is a commit that no push takes along.
  const names = findStashes(probe, repository).map((message, place) => `stash@{${place}} ${message}`);
  const stashes = { names, isPartial: false, effects };
  if (state.isPushed) return [stashes];
  const tips = isDetachedWork(probe, repository) ? ["HEAD", "--branches"] : ["--branches"];
  return [{ ...findCommits(probe, repository.root, [...tips, "--not", "--remotes"]), effects }, stashes];
}

function editsIn({ repository, state, deletions }: Batch, { probe, analysis }: Inquiry): Found & Edits {
  const paths = deletions.flatMap((deletion) => deletion.paths);
  const edits = findEdits(probe, repository, { ...state, paths, submodules: true });
  const effects = takersOf(edits.names.length > 0 ? edits.names : paths, deletions);
  return { ...shownFrom(probe, analysis.cwd, edits), effects, unknown: edits.unknown };
}

/** There is a finding for each deletion, so that an exception for one path excuses no other. */
const findingsFor = (rule: RuleInfo, effects: readonly Delete[], wording: Partial<Finding>) =>
  [...new Set(effects)].map((effect) => findingFor(rule, { ...wording, effect, invocation: effect.invocation }));

/** Each finding gives the line's total. */
function report(rule: RuleInfo, all: readonly Found[], claim: (total: Listed) => string): Finding[] {
  const effects = all.flatMap((found) => (found.names.length > 0 ? found.effects : []));
  if (effects.length === 0) return [];
  const names = [...new Set(all.flatMap((found) => found.names))];
  const isPartial = all.some((found) => found.isPartial);
  return findingsFor(rule, effects, describe({ claim: claim({ names, isPartial }), names }));
}

/** Silence would say that there are no edits. */
function reportUnchecked({ effects, names, unknown }: Found & Edits): Finding[] {
  if (!unknown || names.length > 0) return [];
  const reason = `May delete edits, unchecked as ${unknown.why}.`;
  return findingsFor(FACT_RULES.unsavedEdits, effects, { reason, advice: "git status shows whether there are any." });
}

/** Work in the deleted folders that exists nowhere else. Edits come last, as they may take all the time that is left. */
export function findUnsaved(deletions: readonly Deletion[], inquiry: Inquiry): Finding[] {
  const batches = batchesOf(deletions, inquiry);
  const commits = inTime(inquiry.probe, batches, (batch) => commitsIn(batch, inquiry));
  const edits = inTime(inquiry.probe, batches, (batch) =>
    batch.repository.root === batch.repository.gitFolder ? [] : editsIn(batch, inquiry),
  );
  return [
    ...report(FACT_RULES.unpushedCommits, commits, (total) => `Deletes ${amount(total, "unpushed commit")}`),
    ...report(FACT_RULES.unsavedEdits, edits, (total) => `Deletes your edits to ${amount(total, "file")}`),
    ...edits.flatMap(reportUnchecked),
  ];
}
