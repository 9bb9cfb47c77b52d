import { oncePer } from "../../base/memory.ts";
import type { Analysis } from "../../model/analysis.ts";
import type { Branches, Tags } from "../../model/work.ts";
import { quote, textsOf } from "../../syntax/shell/word.ts";
import { amount, lossOf } from "../loss.ts";
import { inTime } from "../probe.ts";
import { commitsMadeIn, findCommits, idOf, isSquashedInto, resolve } from "./commits.ts";
import { branchOf, follows, heldBy, isFromHead } from "./earlier-steps.ts";
import { currentBranch, mayHaveRef, type Repository } from "./repository.ts";
import type { Site } from "./site.ts";
import { isPlain, NOT_SHOWN, NOTHING, notShown, type Stake } from "./stake.ts";

/** The commits that `revisions` select, as a loss, and the id of the newest. */
export function dropped({ probe, cwd }: Site, where: string, revisions: readonly string[]) {
  const commits = findCommits(probe, cwd, revisions);
  return {
    losses: lossOf(commits, `Drops ${amount(commits, "commit")} ${where}`),
    newest: idOf(commits.names[0] ?? ""),
  };
}

/** `@{-1}` names a branch by a way that only git follows. */
const isName = (text: string) => text !== "" && !text.includes("@{");

/** The branches and tags that the line deletes or moves. None of them can be counted on to hold a commit. */
const refsChangedBy = oncePer(({ effects }: Analysis) => {
  const works = effects.flatMap((effect) => (effect.kind === "discard" ? effect.works : []));
  return [...new Set(works.flatMap((work) => ("names" in work ? textsOf(work.names) : [])))];
});

/** Arguments that leave out the commits which stay in one of `kept`, or in a branch or tag that is not `changed`. */
function exceptHeld(kept: readonly string[], changed: readonly string[]): string[] {
  const excluded = changed.map((name) => `--exclude=${name}`);
  return ["--not", ...kept, ...excluded, "--branches", ...excluded, "--tags"];
}

/** The commits that no branch, tag or remote has any more once some branches are deleted or put somewhere else. */
export function lostWithBranches(site: Site, { names, place }: Branches): Stake {
  const { probe, repository, analysis } = site;
  const current = branchOf(site);
  const branches = names.length > 0 ? textsOf(names) : [current ?? ""];
  if (place?.text === "HEAD" && branches[0] === current) return NOTHING;
  if (!names.every(isPlain) || !branches.every(isName) || place?.kind === "unknown") return notShown(site);
  const tipOf = (name: string) => (name === "HEAD" ? name : `refs/heads/${name}`);
  const existing = branches.filter((name) => name === "HEAD" || mayHaveRef(probe, repository, tipOf(name)));
  if (existing.length === 0) return NOTHING;

  // Behind a switch that the line does not show, the present HEAD is only the best guess.
  if (!current && isFromHead(place?.text ?? "")) probe.giveUp(NOT_SHOWN);
  const newPlace = place?.text.replace(/^-$/, "@{-1}").replace(/^(?:HEAD|@(?!\{))/, tipOf(current ?? "HEAD"));
  const changed = [...branches, ...refsChangedBy(analysis)];
  const held = heldBy(site, names.length > 0 ? ["hold", "merge", "push"] : ["hold", "push"], changed);
  const local = exceptHeld(newPlace ? [newPlace, ...held] : held, changed);
  const only = (some: readonly string[], holders = [...local, "--remotes"]) => {
    const where = `that only ${some.length === 1 ? `${some[0]} has` : "these branches have"}`;
    return dropped(site, where, ["--ignore-missing", ...some.map(tipOf), ...holders]);
  };
  // A fetch may take away a remote's other branches. What it takes off the new place, that remote has given up.
  if (follows(site, "fetch", "merge") && only(existing, local).newest) probe.giveUp(NOT_SHOWN);
  const { losses } = only(existing);
  if (losses.length === 0) return NOTHING;
  const isSquashed = (name: string) =>
    current && name !== current && isSquashedInto(probe, site.cwd, tipOf(name), tipOf(current));
  if (!place && existing.every(isSquashed)) return NOTHING;
  const recovery = inTime(probe, existing, (name) => {
    const { newest } = only([name]);
    return newest ? `branch ${quote(place ? `${name}-rescued` : name)} ${newest}` : [];
  });
  return { losses, recovery };
}

/** The commits that were made in a worktree on no branch. They go with its HEAD. */
export function lostWithHead(site: Site, worktree: Repository): Stake {
  const { probe } = site;
  if (worktree.gitFolder === worktree.commonFolder || currentBranch(probe, worktree)) return NOTHING;
  const beyondRefs = ["HEAD", "--not", "--branches", "--tags", "--remotes"];
  const { losses, newest } = dropped({ ...site, cwd: worktree.root }, "that only this worktree has", beyondRefs);
  const isOwn = newest && commitsMadeIn(probe, worktree.root).has(newest);
  return isOwn ? { losses, recovery: [`branch rescued ${newest}`] } : NOTHING;
}

export function lostTags(site: Site, { names }: Tags): Stake {
  const { probe, cwd } = site;
  if (!names.every(isPlain)) return notShown(site);
  const tags = inTime(probe, names, ({ text: name }) => {
    const id = resolve(probe, cwd, `refs/tags/${name}`);
    return id ? { name, id } : [];
  });
  const listed = { names: tags.map(({ name }) => name), isPartial: probe.isOutOfTime() };
  return {
    losses: lossOf(listed, `Deletes ${amount(listed, "tag")}`),
    recovery: tags.map(({ name, id }) => `tag ${quote(name)} ${id}`),
    isSmall: names.length === 1,
  };
}
