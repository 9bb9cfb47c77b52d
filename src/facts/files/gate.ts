import { exists } from "../../base/os/files.ts";
import { isAtOrInside, seenFrom } from "../../base/paths.ts";
import { type Analysis, scriptOf } from "../../model/analysis.ts";
import type { Delete, Effect, Permissions, PlacedPath, Unpack, Write } from "../../model/effect.ts";
import type { Finding } from "../../model/finding.ts";
import { hasCacheName, isCacheAt } from "../../model/remade.ts";
import { isLocal } from "../inquiry.ts";

// This file is loaded for every line. It picks out the effects that are worth a look at the disk.

export type FileChange = Delete | Write | Unpack;

const KERNEL_FOLDERS = ["/proc", "/sys", "/dev"];

/** A working tree is no cache for lying inside one. */
function needsNoLook(target: PlacedPath, { cwd }: Analysis): boolean {
  const { zone, path = "" } = target;
  return zone === "tree" || zone === "in-tree"
    ? hasCacheName(path === cwd ? "" : seenFrom(cwd, path))
    : isCacheAt(target);
}

/** Most writes make a new file, which one system call shows. */
function mayOverwrite(effect: Write | Unpack, { operations }: Analysis): boolean {
  const { path = "", word, zone } = effect.target;
  if (zone === "temp" || zone === "temp-folder") return false;
  if (effect.kind === "unpack") return true;
  // An agent's edit tool changes only the text that it names.
  if (effect.mode === "append" || (effect.mode === "edit" && operations)) return false;
  const isNamed = word.kind === "literal" && !effect.transfer?.sources.some(({ kind }) => kind !== "literal");
  return !isNamed || effect.transfer?.how === "move" || exists(path);
}

function mayDelete({ target, recursive, extent, isShredded }: Delete): boolean {
  // Nothing that is found there could add to a block.
  if (extent === "empty" || (extent !== "matches" && (target.zone === "root" || target.zone === "system-folder")))
    return false;
  // In the temp folder only a repository can hold work.
  return target.zone !== "temp" || isShredded === true || (extent === "named" && recursive);
}

/** The effects that may take files which exist nowhere else, or that a rule asks about in case they do. */
export function changesToLookAt(analysis: Analysis, findings: readonly Finding[]): FileChange[] {
  const flagged = new Set(findings.map(({ effect }) => effect));
  return analysis.effects.filter((effect): effect is FileChange => {
    if (effect.kind !== "delete" && effect.kind !== "write" && effect.kind !== "unpack") return false;
    const { path, word, search } = effect.target;
    // Scripts are full of names such as `conf$$.tmp`, and a guess at what those stand for is seldom right.
    if (scriptOf(effect) && word.kind === "unknown" && !search) return false;
    if (!isLocal(effect.invocation) || !path || KERNEL_FOLDERS.some((folder) => isAtOrInside(path, folder)))
      return false;
    if (effect.kind === "delete")
      return mayDelete(effect) && (effect.isShredded || !needsNoLook(effect.target, analysis));
    const isAsked = effect.kind === "write" && effect.mode !== "append" && flagged.has(effect);
    return isAsked || (mayOverwrite(effect, analysis) && !needsNoLook(effect.target, analysis));
  });
}

export const changesFolder = (effect: Effect): effect is Permissions =>
  effect.kind === "permissions" &&
  effect.recursive &&
  isLocal(effect.invocation) &&
  effect.target.word.kind !== "unknown" &&
  effect.target.path !== undefined;
