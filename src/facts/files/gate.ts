import { isSurelyAbsent } from "../../base/os/files.ts";
import { from, isAtOrInside, seenFrom } from "../../base/paths.ts";
import { type Analysis, scriptOf } from "../../model/analysis.ts";
import { hasCacheName, isCacheAt } from "../../model/caches.ts";
import type { Delete, Effect, Permissions, PlacedPath, Unpack, Write } from "../../model/effect.ts";
import type { Finding } from "../../model/finding.ts";
import { isInTree } from "../../model/known-paths.ts";
import { isLocal } from "../inquiry.ts";

// This file is loaded for every line. It picks out the effects that are worth a look at the disk.

export type FileChange = Delete | Write | Unpack;

const KERNEL_FOLDERS = ["/proc", "/sys", "/dev"];

/** A working tree is no cache for lying inside one. */
function isCacheByName(target: PlacedPath, { cwd }: Analysis): boolean {
  const { path = "" } = target;
  return isInTree(target) ? path !== cwd && hasCacheName(seenFrom(cwd, path)) : isCacheAt(target);
}

/** Most writes make a new file, which one system call shows. */
const namesNothing = ({ word, cwd = "/", search }: PlacedPath) =>
  word.kind === "literal" && !search && isSurelyAbsent(from(cwd, word.text));

/** The paths that several files are moved to, and so overwrite each other even if nothing is there now. */
type Crowded = ReadonlySet<string | undefined>;

function crowdedBy(effects: readonly Effect[]): Crowded {
  const places = effects.flatMap((effect) => (effect.kind === "move" ? [effect.destination.path] : [])).sort();
  return new Set(places.filter((place, at) => place === places[at + 1]));
}

function mayOverwrite(effect: Write | Unpack, { operations }: Analysis, crowded: Crowded): boolean {
  const { target } = effect;
  if (target.zone === "temp" || target.zone === "temp-folder") return false;
  if (effect.kind === "unpack") return !effect.choice.keepsOld && !namesNothing(target);
  // An agent's edit tool changes only the text that it names.
  if (effect.mode === "append" || (effect.mode === "edit" && operations)) return false;
  const { how, sources = [] } = effect.transfer ?? {};
  const mayCollide = how === "move" && crowded.has(target.path);
  return mayCollide || sources.some(({ kind }) => kind !== "literal") || !namesNothing(target);
}

function mayDelete({ target, recursive, extent, isShredded, origin }: Delete): boolean {
  if (extent === "empty" || origin === "new") return false;
  // Nothing that is found there could add to a block.
  if (extent !== "matches" && (target.zone === "root" || target.zone === "system-folder")) return false;
  // In the temp folder only a repository can hold work.
  return target.zone !== "temp" || isShredded === true || (extent === "named" && recursive);
}

function isWorthALook(effect: FileChange, isFlagged: boolean, analysis: Analysis, crowded: Crowded): boolean {
  const { target } = effect;
  // Scripts are full of names such as `conf$$.tmp`, and a guess at what those stand for is seldom right.
  if (scriptOf(effect) && target.word.kind === "unknown" && !target.search) return false;
  if (effect.kind !== "delete") {
    if (isFlagged && effect.kind === "write" && effect.mode !== "append") return true;
    return mayOverwrite(effect, analysis, crowded) && !isCacheByName(target, analysis);
  }
  if (!mayDelete(effect)) return false;
  // Earlier copies of what is shredded are dropped, even if it is gone.
  if (effect.isShredded) return true;
  if (isCacheByName(target, analysis)) return false;
  return isFlagged || effect.ifCdFails !== undefined || !namesNothing(target);
}

export const isFileChange = (effect: Effect): effect is FileChange =>
  ["delete", "write", "unpack"].includes(effect.kind);

/** The effects that may take files which exist nowhere else, or that a rule asks about in case they do. */
export function changesToLookAt(analysis: Analysis, findings: readonly Finding[]): FileChange[] {
  const flagged = new Set(findings.map(({ effect }) => effect));
  const crowded = crowdedBy(analysis.effects);
  return analysis.effects.filter(isFileChange).filter((effect) => {
    const { path } = effect.target;
    const isOnDisk = isLocal(effect.invocation) && path && !KERNEL_FOLDERS.some((folder) => isAtOrInside(path, folder));
    return isOnDisk && isWorthALook(effect, flagged.has(effect), analysis, crowded);
  });
}

export const changesFolder = (effect: Effect): effect is Permissions =>
  effect.kind === "permissions" &&
  effect.recursive &&
  isLocal(effect.invocation) &&
  effect.target.word.kind !== "unknown" &&
  effect.target.path !== undefined;
