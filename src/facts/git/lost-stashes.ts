import type { Stashes } from "../../model/work.ts";
import type { Word } from "../../syntax/shell/word.ts";
import { lossOf } from "../loss.ts";
import { findStashes, idOf } from "./commits.ts";
import { follows, stepsBefore } from "./earlier-steps.ts";
import { findUnsavedFiles } from "./files.ts";
import { stashedBy } from "./saved.ts";
import type { Site } from "./site.ts";
import { lossOfFiles, NOT_SHOWN, NOTHING, type Stake } from "./stake.ts";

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

export function lostStashes(site: Site, { which }: Stashes): Stake {
  const { probe, repository, invocation } = site;
  const place = which === "all" ? undefined : numberOf(which);
  // The numbers change with each stash that comes or goes.
  const isOlder = place !== undefined && place !== "0";
  if (!/^\d*$/.test(place ?? "") || (isOlder && follows(site, "stash", "unstash")))
    return probe.giveUp(NOT_SHOWN) ?? NOTHING;
  const fresh = follows(site, "stash") ? lostWithNewStash(site) : NOTHING;
  if (place && fresh.files) return fresh;

  const applied = stepsBefore(repository, invocation, site).flatMap(({ step, isSure }) =>
    step.does === "apply" && isSure ? numberOf(step.which) : [],
  );
  const goes = (number: string) => (place ?? number) === number && !applied.includes(number);
  const stashes = findStashes(probe, repository).filter((_, at) => goes(String(at)));
  const names = stashes.map((stash) => stash.slice(idOf(stash).length + 1));
  const claim = `Drops ${names.length} ${names.length === 1 ? "stash" : "stashes"}`;
  return {
    ...fresh,
    losses: [...fresh.losses, ...lossOf({ names, isPartial: false }, claim)],
    recovery: stashes.map((stash) => `stash apply ${idOf(stash)}`),
  };
}
