// Works out what a copy would hold, and whether it fits. Nothing is written here.

import { parentOf } from "../../base/paths.ts";
import type { AtStake } from "../../model/finding.ts";
import { type Allowance, causeOf, NO_ROOM, NoCopy } from "./limits.ts";
import { byPath, type Seen } from "./store/entry.ts";
import { roomIn, type VaultFinder } from "./store/vaults.ts";
import { survey } from "./survey.ts";

/** Paths that are copied whole or not at all. */
type Wanted = Pick<AtStake, "paths" | "except">;

/** What a copy would hold of one `Wanted`. */
export interface Prospect {
  readonly seen: readonly (Seen & { readonly vault: string })[];
  readonly secrets: readonly string[];
  /** Why it would hold nothing. */
  readonly obstacle?: string;
}

const bytesOf = (seen: readonly Seen[]) => seen.reduce((sum, { stats }) => sum + (stats.isFile() ? stats.size : 0), 0);

/** One prospect for each of `wanted`. A file that several of them have counts only for the first. */
export function planCopy(wanted: readonly Wanted[], vaultOf: VaultFinder, allowance: Allowance): Prospect[] {
  const plannedFiles = new Set<string>();
  let plannedBytes = 0;

  const plan = ({ paths, except }: Wanted): Prospect => {
    const leftOut = new Set(except);
    const isLeftOut = (path: string) => leftOut.has(path) || plannedFiles.has(path);
    const surveys = [...new Set(paths)].map((path) => survey(path, isLeftOut, allowance));
    const seen = surveys.flatMap(({ seen: [root], seen }) => {
      if (!root) return [];
      // On an overlay filesystem, only a folder reports the device that it really lies on.
      const vault = vaultOf(root.stats.isDirectory() ? root.path : parentOf(root.path));
      return seen.map((each) => ({ ...each, vault }));
    });
    const bytes = plannedBytes + bytesOf(seen);
    if ([...new Set(seen.map(({ vault }) => vault))].some((vault) => roomIn(vault) < bytes)) throw new NoCopy(NO_ROOM);
    plannedBytes = bytes;
    for (const { path, stats } of seen) if (!stats.isDirectory()) plannedFiles.add(path);
    return { seen, secrets: surveys.flatMap(({ secrets }) => secrets) };
  };

  return wanted.map((each) => {
    try {
      return allowance.refundOnFailure(() => plan(each));
    } catch (error) {
      return { seen: [], secrets: [], obstacle: causeOf(error) };
    }
  });
}

/** Each path once, and a folder before what is in it. */
export function seenIn(prospects: readonly Prospect[]): Prospect["seen"] {
  const distinct = new Map(prospects.flatMap(({ seen }) => seen).map((each) => [each.path, each]));
  return [...distinct.values()].sort(byPath);
}
