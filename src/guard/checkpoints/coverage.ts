// What a checkpoint would leave out of a project, for `doctor`. Nothing is written.

import { attempt } from "../../base/attempt.ts";
import { groupBy } from "../../base/group-by.ts";
import { basename } from "../../base/paths.ts";
import { openProbe } from "../../facts/probe.ts";
import { isSecretOnDisk } from "../../facts/secrets/on-disk.ts";
import type { Caller } from "../../model/caller.ts";
import { SECRET } from "../copies/limits.ts";
import { namedFrom } from "../copies/notes.ts";
import { storeOf } from "../copies/store/layout.ts";
import { vaultFinder } from "../copies/store/vaults.ts";
import { listArea } from "./list.ts";
import { withinLimits } from "./refresh.ts";
import { projectAround } from "./scope.ts";

/** One sentence for each kind of gap. */
export function gapsAround(cwd: string, caller: Pick<Caller, "places" | "env">): string[] {
  const probe = openProbe(caller);
  const project = projectAround(probe, probe.realPath(cwd) ?? cwd, caller.places.home);
  if (!project) return ["This folder is in no project, so a checkpoint here covers only the paths that a line names."];
  const store = storeOf(caller.places);
  if (!store || !attempt(() => vaultFinder(store, probe)(project.root))) {
    return ["This project has no checkpoints: its filesystem has no place for copies."];
  }
  const found = listArea({ ...caller, probe }, project);
  if (!found) return ["Git takes too long to list this project, so a checkpoint covers only the files that it knows."];
  const gaps = withinLimits(found.filter(({ path, isOutput }) => !isOutput && basename(path) !== ".git")).flatMap(
    ({ group, obstacle }) =>
      group.flatMap(({ path, stats }) => {
        const why = obstacle ?? (stats.isFile() && isSecretOnDisk(path, stats.size) && SECRET);
        return why ? { path, why } : [];
      }),
  );
  const byCause = groupBy(gaps, ({ why }) => why);
  return Array.from(byCause, ([why, each]) => `Not covered here: ${namedFrom(project.root, each)} (${why}).`);
}
