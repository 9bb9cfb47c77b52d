import { basename, from, namesOf, parentOf, seenFrom } from "../../base/paths.ts";
import { isSecretFile } from "../../base/secrets/files.ts";
import {
  BUILD_MANIFESTS,
  isBuildName,
  isBuiltName,
  isDocumentName,
  isSureBuildName,
} from "../../model/build-output.ts";
import { hasCacheName } from "../../model/caches.ts";
import type { UnsavedFiles } from "../git/files.ts";
import { type Probe, textOf } from "../probe.ts";
import { isSecretOnDisk as isSecretThere } from "../secrets/on-disk.ts";
import { type ProbeAnswer, TOO_MANY_FILES } from "../unknown.ts";
import { type DiskEntry, MOST_FILES, walk } from "./walk.ts";

/** What files that git does not track come to. All paths are absolute. */
export interface OnlyCopies {
  /** Keys, credentials and tools' state. */
  readonly secrets: string[];
  /** Other files that exist nowhere else. */
  readonly others: string[];
  /** Files and whole folders that can be made again. */
  readonly remade: string[];
}

/** How a `CACHEDIR.TAG` file begins. */
export const CACHE_SIGNATURE = "Signature: 8a477f597d28d172789f06886806bc55";
const VIRTUALENV_NAMES = ["pyvenv.cfg", "bin", "etc", "include", "lib", "lib64", "man", "share", ".gitignore"];
// A person's files lie near the top of a build folder. Deeper ones were copied there by the build.
const [DOCUMENT_DEPTH, MOST_BUILT_FILES] = [3, 500];

// To read a larger file would take all the time there is. The store still refuses one that holds a secret.
const MOST_BYTES_READ = 2 ** 25;

/** With no time left, or for a huge file, its name must do. */
export function isSecretOnDisk(probe: Probe, file: string): boolean {
  const size = probe.isOutOfTime() ? 0 : (probe.stat(file)?.size ?? 0);
  return isSecretThere(file, size > MOST_BYTES_READ ? 0 : size);
}

/** Whether a folder says of itself that a tool made it. */
export function isMarked(probe: Probe, folder: string): boolean {
  if (textOf(probe, from(folder, "CACHEDIR.TAG"), 100).startsWith(CACHE_SIGNATURE)) return true;
  // `python -m venv .` leaves the same mark in a project's own folder.
  const isAllVirtualenv = () =>
    probe.list(folder, MOST_FILES).entries.every(({ name }) => VIRTUALENV_NAMES.includes(name));
  return probe.stat(from(folder, "pyvenv.cfg")) !== undefined && isAllVirtualenv();
}

/**
 * The files worth keeping in what is named as build output. If it is small and holds a document, the name misleads.
 * Where the name `isDoubtful`, so does any file of a kind that builds do not make.
 */
function keptInBuild(probe: Probe, { path: top, isFolder }: DiskEntry, isDoubtful: boolean): readonly string[] {
  const below = (path: string) => seenFrom(isFolder ? top : parentOf(top), path);
  const depthOf = (path: string) => (path === top && isFolder ? 0 : namesOf(below(path)).length);
  const isBesideManifest = isFolder && BUILD_MANIFESTS.some((name) => probe.stat(from(parentOf(top), name)));
  const deepest = isBesideManifest && !isDoubtful ? 1 : DOCUMENT_DEPTH;
  let isShallow = true;
  const { names, isPartial } = walk(probe, [top], MOST_BUILT_FILES, (entry) => {
    const isTooDeep = entry.isFolder && depthOf(entry.path) >= deepest;
    isShallow &&= !isTooDeep;
    return isTooDeep || (entry.path !== top && hasCacheName(below(entry.path)));
  });
  const kept = names.filter((path) => isDocumentName(basename(path)) || (depthOf(path) === 1 && isSecretFile(path)));
  const misleads = kept.length > 0 || (isDoubtful && !names.every((path) => isBuiltName(basename(path))));
  return misleads && isShallow && !isPartial ? names : kept;
}

/** Paths that git does not track, and what is known of them. */
interface Untracked {
  readonly tops: ReadonlySet<string>;
  readonly isIgnored: boolean;
  /** The top of their repository, if they have one. */
  readonly root: string | undefined;
}

function isCache(probe: Probe, { path, isFolder }: DiskEntry, { tops, root }: Untracked): boolean {
  // A walk stops at a cache, so only its start can lie deep in one.
  const above = root && tops.has(path) ? root : parentOf(parentOf(path));
  return hasCacheName(seenFrom(above, path)) || (isFolder && isMarked(probe, path));
}

function isNamedAsBuilt({ path, isFolder }: DiskEntry, { tops, isIgnored, root = "/" }: Untracked): boolean {
  if (isFolder && isBuildName(basename(path), isIgnored && tops.has(path))) return true;
  if (!tops.has(path)) return false;
  // Any folder of the repository above an ignored path may be the build's. Otherwise only the nearest is a clue.
  const above = namesOf(seenFrom(root, path)).slice(0, -1);
  return (isIgnored ? above : above.slice(-1)).some((name) => isBuildName(name));
}

/** A repository ignores what its build makes, and under a name that says so. */
function isDoubtful(path: string, { isIgnored, root }: Untracked): boolean {
  if (root === undefined) return false;
  return !isIgnored || !namesOf(seenFrom(root, path)).some(isSureBuildName);
}

function sortInto(found: OnlyCopies, probe: Probe, untracked: Untracked, skipped?: ReadonlySet<string>): void {
  const add = (file: string) => (isSecretOnDisk(probe, file) ? found.secrets : found.others).push(file);
  const { names, isPartial } = walk(probe, [...untracked.tops], MOST_FILES, (entry) => {
    if (skipped?.has(entry.path)) return true;
    const isCached = isCache(probe, entry, untracked);
    if (!isCached && !isNamedAsBuilt(entry, untracked)) return false;
    const kept = isCached ? [] : keptInBuild(probe, entry, isDoubtful(entry.path, untracked));
    if (kept.length === 0) found.remade.push(entry.path);
    kept.forEach(add);
    return true;
  });
  names.forEach(add);
  if (isPartial) probe.giveUp(TOO_MANY_FILES);
}

/**
 * Sorts the files at and under paths that git does not track. `root` is the top of their repository, if they have one.
 * What is `skipped` is accounted for in some other way.
 */
export const findOnlyCopies = (
  probe: Probe,
  { untracked, ignored }: Pick<UnsavedFiles, "untracked" | "ignored">,
  root?: string,
  skipped?: ReadonlySet<string>,
): ProbeAnswer<OnlyCopies> =>
  probe.answer(() => {
    const found: OnlyCopies = { secrets: [], others: [], remade: [] };
    sortInto(found, probe, { tops: new Set(untracked), isIgnored: false, root }, skipped);
    sortInto(found, probe, { tops: new Set(ignored), isIgnored: true, root }, skipped);
    return found;
  });
