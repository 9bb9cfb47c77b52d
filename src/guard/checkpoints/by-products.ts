import { basename, namesOf, parentOf, seenFrom } from "../../base/paths.ts";
import { openProbe } from "../../facts/probe.ts";
import { isBuildName } from "../../model/build-output.ts";
import type { Prospect } from "../copies/plan.ts";
import { stampOf } from "../copies/store/entry.ts";
import type { Occasion } from "../types.ts";
import { isOnlyBuilt } from "./kinds.ts";
import { currentOf, mirrorIn, readSnapshot } from "./mirror.ts";
import { makersOf, takeRuns } from "./runs.ts";
import { projectAround } from "./scope.ts";

/** Whether a command was seen to make each of these files, and it is a build's, or this line's own command made it. */
export function areByProducts(seen: Prospect["seen"], { analysis, caller }: Occasion): boolean {
  const files = seen.filter(({ stats }) => !stats.isDirectory());
  const [first] = files;
  const project = first && projectAround(openProbe(caller), parentOf(first.path), analysis.home);
  if (!project) return false;
  const mirror = mirrorIn(first.vault, project);
  const known = new Map(readSnapshot(currentOf(mirror))?.entries.map((entry) => [entry.path, entry]));
  const [makersSince, ours] = [takeRuns(mirror, false), makersOf(analysis, caller)];
  return files.every(({ path, stats }) => {
    const was = known.get(path);
    const makers = was && (was.stamp === stampOf(stats) || !was.makers) ? was.makers : makersSince(path, stats);
    const isInBuild = namesOf(seenFrom(project.root, parentOf(path))).some((name) => isBuildName(name));
    return makers && (isInBuild || isOnlyBuilt(basename(path), stats) || makers.some((maker) => ours.includes(maker)));
  });
}
