import { counted } from "../../base/amounts.ts";
import { from } from "../../base/paths.ts";
import type { Stashes } from "../../model/work.ts";
import { changersBefore } from "../earlier.ts";
import { lossOf } from "../loss.ts";
import { findStashes, idOf, resolve } from "./commits.ts";
import { differingFrom } from "./compare.ts";
import { follows, stepsBefore } from "./earlier-steps.ts";
import { recordsOf } from "./output.ts";
import type { Site } from "./site.ts";
import { NOTHING, notShown, type Stake } from "./stake.ts";

const numberOf = (stash = "0") => stash.replace(/^(?:refs\/)?stash@\{(\d+)\}$/, "$1");

/** The working files hold all that a stash does, as after `git stash apply`. */
function isApplied({ probe, repository }: Site, id: string): boolean {
  const { root } = repository;
  const changed = (before: string, after: string) =>
    recordsOf(probe.git(root, ["diff-tree", "-r", "--name-only", "-z", "--no-renames", before, after]));
  const [base, index, untracked] = [`${id}^1`, `${id}^2`, `${id}^3`];
  const paths = changed(base, id).map((name) => from(root, name));
  if (paths.length === 0 || differingFrom(probe, repository, id, paths).length > 0) return false;
  const editedSinceStaging = new Set(changed(index, id));
  const hasOwnStagedText = changed(base, index).some((name) => editedSinceStaging.has(name));
  return !hasOwnStagedText && !resolve(probe, root, untracked);
}

export function lostStashes(site: Site, { which }: Stashes): Stake {
  const { probe, repository, invocation } = site;
  const place = which === "all" ? undefined : numberOf(which.text);
  // The numbers change with each stash that comes or goes.
  if (place !== undefined && (!/^\d+$/.test(place) || follows(site, "stash", "other"))) return notShown(site);
  const last = stepsBefore(site).at(-1);
  if (last?.does === "apply" && last.hasWorked && numberOf(last.stash?.text) === place) return NOTHING;

  const stashes = findStashes(probe, repository).filter((_, at) => place === undefined || place === String(at));
  const isAlone = place !== undefined && changersBefore(invocation, site.analysis).length === 0;
  if (isAlone && stashes[0] && isApplied(site, idOf(stashes[0]))) return NOTHING;
  const names = stashes.map((stash) => stash.slice(idOf(stash).length + 1));
  return {
    losses: lossOf({ names, isPartial: false }, `Drops ${counted(names.length, "stash", "stashes")}`),
    // Git would read an id that has only digits as a stash's number.
    recovery: stashes.map((stash) => `stash apply ${idOf(stash).replace(/^\d+$/, "$&~0")}`),
    isSmall: place !== undefined,
  };
}
