import type { Permissions } from "../model/effect.ts";
import { entriesOfTarget } from "./expand.ts";
import { changesFolder } from "./files/gate.ts";
import type { LookUp } from "./inquiry.ts";
import { judgeRealTargets } from "./links.ts";
import { inTime, isFolder, type Probe } from "./probe.ts";

/** `chmod -R` goes through a symlink that it is given. `chown -R` does so only before a slash. */
function foldersOf(probe: Probe, effect: Permissions): string[] {
  const entries = entriesOfTarget(probe, effect);
  const followsLast = effect.mode !== undefined && !effect.target.contents;
  const paths = followsLast ? entries.flatMap((path) => probe.realPath(path) ?? []) : entries;
  return paths.filter((path) => isFolder(probe, path));
}

export const lookUp: LookUp = (findings, inquiry) => {
  const { analysis, probe } = inquiry;
  const judge = (effect: Permissions) => judgeRealTargets(effect, foldersOf(probe, effect), findings, inquiry);
  return [...findings, ...inTime(probe, analysis.effects.filter(changesFolder), judge)];
};
