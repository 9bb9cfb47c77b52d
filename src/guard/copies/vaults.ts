import { mkdirSync, statfsSync, statSync, writeFileSync } from "node:fs";
import { onDisk } from "../../base/os/file-names.ts";
import { exists } from "../../base/os/files.ts";
import { foldersUpFrom } from "../../base/paths.ts";
import { contentsFolder, vaultIn } from "./layout.ts";
import { NoCopy } from "./limits.ts";
import { CACHE_SIGNATURE } from "./survey.ts";

export const PRIVATE_FOLDER = { recursive: true, mode: 0o700 } as const;
export const PRIVATE_FILE = { mode: 0o600 } as const;

const MOST_LEFT_FREE = 512 * 2 ** 20;
const SHARE_LEFT_FREE = 0.05;

/** Where copies may go. */
export interface Shelter {
  readonly store: string;
  /** The git folder of the repository whose working tree starts at `folder`. */
  gitFolderAt(folder: string): string | undefined;
  /** Will the line delete this folder too? */
  isDoomed(folder: string): boolean;
}

/** A vault need not exist yet. */
const nearestFolder = (path: string) => [...foldersUpFrom(path)].find((folder) => exists(folder)) ?? "/";

const deviceOf = (folder: string) => statSync(onDisk(folder)).dev;

function* candidates(folder: string, { store, gitFolderAt }: Shelter): Generator<string> {
  yield store;
  for (const above of foldersUpFrom(folder)) {
    const gitFolder = gitFolderAt(above);
    if (gitFolder) yield vaultIn(gitFolder);
  }
}

/** The vault for what lies in `folder`. It is on the same filesystem, so that nothing leaves an encrypted volume. */
export function vaultFor(folder: string, shelter: Shelter): string {
  const device = deviceOf(folder);
  let why = "its filesystem has no place for copies";
  for (const vault of candidates(folder, shelter)) {
    if (deviceOf(nearestFolder(vault)) !== device) continue;
    if (!shelter.isDoomed(vault)) return vault;
    why = "the line deletes the place for copies too";
  }
  throw new NoCopy(why);
}

export function checkRoom(vault: string, bytes: number): void {
  const { bavail, blocks, bsize } = statfsSync(nearestFolder(vault));
  const reserve = Math.min(blocks * bsize * SHARE_LEFT_FREE, MOST_LEFT_FREE);
  // Some network and FUSE filesystems report no size at all.
  if (blocks > 0 && bavail * bsize - bytes < reserve) throw new NoCopy("the disk is nearly full");
}

/** The tag tells backup programs to pass the folder by. */
export function prepareVault(vault: string): void {
  if (exists(contentsFolder(vault))) return;
  mkdirSync(vault, PRIVATE_FOLDER);
  writeFileSync(`${vault}/CACHEDIR.TAG`, `${CACHE_SIGNATURE}\n# Copies for "secondlook undo".\n`, PRIVATE_FILE);
  mkdirSync(contentsFolder(vault), PRIVATE_FOLDER);
}
