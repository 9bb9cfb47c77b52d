import { remembered } from "../../base/names.ts";
import { linkFollower } from "../../base/os/links.ts";
import { isAtOrInside, seenFrom } from "../../base/paths.ts";
import { repositoryAt } from "../../facts/git/repository.ts";
import type { Probe } from "../../facts/probe.ts";
import type { Effect } from "../../model/effect.ts";
import type { Shelter } from "./vaults.ts";

/** Where copies may go, for a line with these effects. */
export function shelterFor(store: string, probe: Probe, effects: readonly Effect[] = []): Shelter {
  const follow = linkFollower();
  const takes = (effect: Effect, folder: string) => {
    if (effect.kind !== "delete" || effect.extent === "matches" || !effect.target.path) return false;
    const deleted = follow(effect.target.path);
    // `dir/*` passes by `dir/.git`.
    return isAtOrInside(folder, deleted) && !(effect.target.contents && seenFrom(deleted, folder).startsWith("."));
  };
  return {
    store,
    gitFolderAt: (folder) => repositoryAt(probe, folder)?.commonFolder,
    isDoomed: remembered((folder) => effects.some((effect) => takes(effect, follow(folder)))),
  };
}
