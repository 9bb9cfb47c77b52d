import type { Branches, Tags } from "../../model/work.ts";
import { quote } from "../../syntax/shell/word.ts";
import { amount, lossOf } from "../loss.ts";
import { inTime } from "../probe.ts";
import { commitsMadeIn, findCommits, idOf, isSquashedInto, resolve } from "./commits.ts";
import { follows, refsBefore, revisionOf } from "./earlier-steps.ts";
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

/** Arguments that leave out the commits which stay in some branch or tag, or in one of `kept`. */
function exceptHeld(kept: readonly string[], branches: readonly string[], changed: readonly string[]): string[] {
  const excluding = (name: string) => `--exclude=${name}`;
  const excluded = [...branches, ...changed].map(excluding);
  return ["--not", ...kept, ...excluded, "--branches", ...changed.map(excluding), "--tags"];
}

/** The commits that no branch, tag or remote has any more once some branches are deleted or put somewhere else. */
export function lostWithBranches(site: Site, { names, place }: Branches): Stake {
  const { probe, repository, invocation } = site;
  const { head, visited, held, changed, isUnclear } = refsBefore(repository, invocation, site);
  const isCurrent = names.length === 0;
  const current = head === "HEAD" ? (currentBranch(probe, repository) ?? head) : head;
  const branches = isCurrent ? [current ?? ""] : names.map(({ text }) => text);
  if (place?.text === "HEAD" && (isCurrent || branches[0] === current)) return NOTHING;
  if (!names.every(isPlain) || !branches.every(isName) || place?.kind === "unknown") return notShown(site);

  // If the new place cannot be told, it is one of those that HEAD has visited. What none of them holds is surely lost.
  const target = place && revisionOf(place, head);
  const newPlaces = target ? [target] : visited;
  const kept = place ? [...newPlaces, ...held] : held;
  const local = exceptHeld(kept, branches, changed);
  if (isUnclear || (place && !target) || [...branches, ...kept].some((name) => changed.includes(name)))
    probe.giveUp(NOT_SHOWN);

  const tipOf = (name: string) => (isCurrent && head === "HEAD" ? head : `refs/heads/${name}`);
  const existing = branches.filter((name) => tipOf(name) === "HEAD" || mayHaveRef(probe, repository, tipOf(name)));
  if (existing.length === 0) return NOTHING;
  const only = (some: readonly string[], holders = [...local, "--remotes"]) => {
    const where = `that only ${some.length === 1 ? `${some[0]} has` : "these branches have"}`;
    return dropped(site, where, ["--ignore-missing", ...some.map(tipOf), ...holders]);
  };
  // A fetch may take away a remote's other branches. What it takes off the new place, that remote has given up.
  if (follows(site, "fetch") && only(existing, local).newest) probe.giveUp(NOT_SHOWN);
  const { losses } = only(existing);
  const isSquashed = (name: string) => name !== current && isSquashedInto(probe, site.cwd, tipOf(name), head ?? "HEAD");
  if (losses.length > 0 && !place && head && existing.every(isSquashed)) return NOTHING;
  const recovery = inTime(probe, losses.length > 0 ? existing : [], (name) => {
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
  };
}
