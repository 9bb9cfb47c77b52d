import { existsSync, mkdirSync, statfsSync, statSync, writeFileSync } from "node:fs";
import { remembered } from "../../../base/memory.ts";
import { onDisk } from "../../../base/os/file-names.ts";
import { linkFollower } from "../../../base/os/links.ts";
import { foldersUpFrom, isAtOrInside, seenFrom } from "../../../base/paths.ts";
import { CACHE_SIGNATURE } from "../../../facts/files/only-copies.ts";
import { repositoryAt } from "../../../facts/git/repository.ts";
import type { Probe } from "../../../facts/probe.ts";
import type { Effect } from "../../../model/effect.ts";
import { PRIVATE_FILE, PRIVATE_FOLDER } from "../../state/files.ts";
import { NoCopy } from "../limits.ts";
import { contentsFolder, vaultIn } from "./layout.ts";

const MOST_LEFT_FREE = 512 * 2 ** 20;
const SHARE_LEFT_FREE = 0.05;

/** Gives the vault for what lies in a folder. Throws if there is none. */
export type VaultFinder = (folder: string) => string;

/** Stands in for a vault that has yet to be made. */
const nearestFolder = (path: string) => [...foldersUpFrom(path)].find((folder) => existsSync(folder)) ?? "/";

const deviceOf = (folder: string) => statSync(onDisk(folder)).dev;

function* candidates(folder: string, store: string, probe: Probe): Generator<string> {
  yield store;
  for (const above of foldersUpFrom(folder)) {
    const repository = repositoryAt(probe, above);
    if (repository) yield vaultIn(repository.commonFolder);
  }
}

function deletes(effect: Effect, folder: string, follow: (path: string) => string): boolean {
  if (effect.kind !== "delete" || effect.extent === "matches" || !effect.target.path) return false;
  const [deleted, real] = [follow(effect.target.path), follow(folder)];
  // `dir/*` does not match `dir/.git`.
  return isAtOrInside(real, deleted) && !(effect.target.contents && seenFrom(deleted, real).startsWith("."));
}

/** A vault is on the file's own filesystem, so that nothing leaves an encrypted volume, and outlives the line's `effects`. */
export function vaultFinder(store: string, probe: Probe, effects: readonly Effect[] = []): VaultFinder {
  const follow = linkFollower();
  const isDoomed = remembered((vault: string) => effects.some((effect) => deletes(effect, vault, follow)));
  return remembered((folder: string) => {
    const device = deviceOf(folder);
    let why = "its filesystem has no place for copies";
    for (const vault of candidates(folder, store, probe)) {
      if (deviceOf(nearestFolder(vault)) !== device) continue;
      if (!isDoomed(vault)) return vault;
      why = "the line deletes the place for copies too";
    }
    throw new NoCopy(why);
  });
}

/** How many bytes may still go into a vault. */
export function roomIn(vault: string): number {
  const { bavail, blocks, bsize } = statfsSync(nearestFolder(vault));
  const reserve = Math.min(blocks * bsize * SHARE_LEFT_FREE, MOST_LEFT_FREE);
  // Some network and FUSE filesystems report no size at all.
  return blocks > 0 ? bavail * bsize - reserve : Number.POSITIVE_INFINITY;
}

/** The tag tells backup programs to pass the folder by. */
export function prepareVault(vault: string): void {
  if (existsSync(contentsFolder(vault))) return;
  mkdirSync(vault, PRIVATE_FOLDER);
  writeFileSync(`${vault}/CACHEDIR.TAG`, `${CACHE_SIGNATURE}\n# Copies for "secondlook undo".\n`, PRIVATE_FILE);
  mkdirSync(contentsFolder(vault), PRIVATE_FOLDER);
}
