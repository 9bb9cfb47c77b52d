import type { Delete } from "../../model/effect.ts";
import type { Finding } from "../../model/finding.ts";
import type { Inquiry } from "../inquiry.ts";
import { amount, describe, type Listed } from "../loss.ts";
import type { Probe } from "../probe.ts";
import { FACT_RULES, findingFor } from "../rules.ts";
import { couldNotCheck } from "../unknown.ts";
import { commitsMadeIn, findCommits, findStashes, idOf } from "./commits.ts";
import { heldBy } from "./earlier-steps.ts";
import { linesOf } from "./output.ts";
import { isStoredIn, repositoriesTouched } from "./repositories.ts";
import type { Repository } from "./repository.ts";

interface Deletion {
  readonly effect: Delete;
  /** What is there to be deleted, as real paths. */
  readonly paths: readonly string[];
}

/**
 * Git keeps no record of the tags that a remote has, and a clone may start on no branch. So a tag or a detached HEAD
 * counts only if the reflog shows its commit being made here, or the tag was added after the clone packed its own.
 */
function ownTips(probe: Probe, { root, commonFolder }: Repository, candidates: readonly string[]): string[] {
  const madeHere = commitsMadeIn(probe, root);
  const tags = linesOf(probe.git(root, ["for-each-ref", "--format=%(refname)", "refs/tags"]));
  const hasRemote = probe.git(root, ["config", "--get-regexp", "^remote\\."]) !== undefined;
  return [
    ...candidates.map(idOf).filter((id) => !hasRemote || madeHere.has(id)),
    ...tags.filter((tag) => probe.stat(`${commonFolder}/${tag}`)),
  ];
}

/** The commits and stashes that are on no remote, as of the last fetch. */
function unpushedIn(probe: Probe, repository: Repository, pushed: readonly string[]): Listed {
  const beyondRemotes = (tips: readonly string[]) =>
    findCommits(probe, repository.root, ["--ignore-missing", ...tips, "--not", "--remotes", ...pushed]);
  const all = beyondRemotes(["--branches", "--tags", "HEAD"]);
  const { names, isPartial } =
    all.names.length > 0 ? beyondRemotes(["--branches", ...ownTips(probe, repository, all.names)]) : all;
  const stashes = findStashes(probe, repository).map((stash, place) => stash.replace(/\S+/, `stash@{${place}}`));
  return { names: [...names, ...stashes], isPartial };
}

/** Each finding gives the line's total. There is one for each deletion, so that an exception for one excuses no other. */
export function findUnpushed(deletions: readonly Deletion[], inquiry: Inquiry): Finding[] {
  const { probe } = inquiry;
  const answers = deletions.flatMap(({ effect, paths }) =>
    repositoriesTouched(probe, paths)
      .filter((repository) => isStoredIn(probe, repository, paths))
      .map((repository) => {
        const pushed = heldBy({ ...inquiry, repository, invocation: effect.invocation }, ["push"]);
        return { effect, ...probe.answer(() => unpushedIn(probe, repository, pushed)) };
      }),
  );
  const names = [...new Set(answers.flatMap(({ found }) => found.names))];
  const unknown = answers.find((answer) => answer.unknown)?.unknown;
  const isPartial = unknown !== undefined || answers.some(({ found }) => found.isPartial);
  const wording =
    names.length > 0
      ? describe({ claim: `Deletes ${amount({ names, isPartial }, "unpushed commit")}`, names })
      : { reason: "Deletes a repository that may hold unpushed commits.", detail: unknown && couldNotCheck(unknown) };
  const effects = new Set(
    answers.filter((each) => each.unknown || each.found.names.length > 0).map(({ effect }) => effect),
  );
  return [...effects].map((effect) =>
    findingFor(FACT_RULES.unpushedCommits, { ...wording, effect, invocation: effect.invocation }),
  );
}
