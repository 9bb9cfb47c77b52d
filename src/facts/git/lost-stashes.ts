import { counted } from "../../base/amounts.ts";
import { from } from "../../base/paths.ts";
import type { Stashes } from "../../model/work.ts";
import type { Word } from "../../syntax/shell/word.ts";
import { changersBefore } from "../earlier.ts";
import { lossOf } from "../loss.ts";
import { findStashes, idOf, resolve } from "./commits.ts";
import { differingFrom } from "./compare.ts";
import { follows, stepsBefore } from "./earlier-steps.ts";
import { findUnsavedFiles } from "./files.ts";
import { recordsOf } from "./output.ts";
import { stashedBy } from "./saved.ts";
import type { Site } from "./site.ts";
import { lossOfFiles, NOTHING, notShown, type Stake } from "./stake.ts";

const numberOf = ({ text }: Word) => text.replace(/^(?:refs\/)?stash@\{(\d+)\}$/, "$1");

/** `git stash && git stash drop` is a way to discard edits. */
function lostWithNewStash(site: Site): Stake {
  const { probe, repository, invocation } = site;
  const { found, unknown } = findUnsavedFiles(probe, repository, [repository.root], { skipsSubmodules: true });
  const steps = stepsBefore(repository, invocation, site).map((each) => ({ ...each, isSure: true }));
  const paths = stashedBy(steps, found).sort();
  const losses = lossOfFiles(site, "Discards your edits to", "file", paths, unknown !== undefined);
  return { losses, files: paths.length > 0 ? { paths, change: "overwritten" } : undefined };
}

/** The working files hold all that a stash does, as after `git stash apply`. */
function isApplied({ probe, repository }: Site, id: string): boolean {
  const { root } = repository;
  const changed = (before: string, after: string) =>
    recordsOf(probe.git(root, ["diff-tree", "-r", "--name-only", "-z", "--no-renames", before, after]));
  // A stash's parents are its base, its index, and its untracked files if it has any.
  const names = changed(`${id}^1`, id);
  const paths = names.map((name) => from(root, name));
  if (names.length === 0 || differingFrom(probe, repository, id, paths).length > 0) return false;
  const editedSinceStaging = new Set(changed(`${id}^2`, id));
  return (
    !changed(`${id}^1`, `${id}^2`).some((name) => editedSinceStaging.has(name)) && !resolve(probe, root, `${id}^3`)
  );
}

export function lostStashes(site: Site, { which }: Stashes): Stake {
  const { probe, repository, invocation } = site;
  const place = which === "all" ? undefined : numberOf(which);
  // The numbers change with each stash that comes or goes.
  const isOlder = place !== undefined && place !== "0";
  if (!/^\d*$/.test(place ?? "") || (isOlder && follows(site, "stash", "unstash"))) return notShown(site);
  const fresh = follows(site, "stash") ? lostWithNewStash(site) : NOTHING;
  if (place && fresh.files) return fresh;

  const applied = stepsBefore(repository, invocation, site).flatMap(({ step, isSure }) =>
    step.does === "apply" && isSure ? numberOf(step.which) : [],
  );
  const goes = (number: string) => (place ?? number) === number && !applied.includes(number);
  const stashes = findStashes(probe, repository).filter((_, at) => goes(String(at)));
  const isAlone = place !== undefined && changersBefore(invocation, site.analysis).length === 0;
  if (isAlone && stashes[0] && isApplied(site, idOf(stashes[0]))) return NOTHING;
  const names = stashes.map((stash) => stash.slice(idOf(stash).length + 1));
  const claim = `Drops ${counted(names.length, "stash", "stashes")}`;
  return {
    ...fresh,
    losses: [...fresh.losses, ...lossOf({ names, isPartial: false }, claim)],
    // Git would read an id that has only digits as a stash's number.
    recovery: stashes.map((stash) => `stash apply ${idOf(stash).replace(/^\d+$/, "$&~0")}`),
  };
}
