// Compares working files, the index and trees.

import { from, isAtOrInside, normalise, parentOf, seenFrom } from "../../base/paths.ts";
import type { Probe } from "../probe.ts";
import { linesOf, recordsOf } from "./output.ts";
import type { Repository } from "./repository.ts";
import { withoutFilters } from "./settings.ts";

// Git compares each file with each pathspec. Beyond this it is quicker to ask about their folders.
const MOST_PATHSPECS = 32;

/** Few and plain pathspecs that cover the paths, and perhaps more. Only valid UTF-8 can be passed as an argument. */
export function pathspecsFor(root: string, paths: readonly string[]): string[] {
  if (paths.some((path) => isAtOrInside(root, path))) return [];
  const arePlain = paths.length <= MOST_PATHSPECS && !paths.some((path) => /\p{Surrogate}/u.test(path));
  if (!arePlain) return pathspecsFor(root, [...new Set(paths.map(parentOf))]);
  return paths.map((path) => `:(literal)${seenFrom(root, path)}`);
}

interface StatusEntry {
  readonly path: string;
  /** The content that git has for it. */
  readonly id: string | undefined;
}

/** Those of the files that differ from their entries. */
export function byContent(
  probe: Probe,
  { root, safely }: { root: string; safely: readonly string[] },
  entries: readonly StatusEntry[],
) {
  if (entries.length === 0) return [];
  const ids = probe.git(root, [...safely, "hash-object", "--", ...entries.map(({ path }) => path)])?.split("\n");
  return entries.filter(({ id }, place) => ids?.[place] !== id).map(({ path }) => path);
}

/** Those of some working files that differ from a tree's, or are not in it. */
export function differingFrom(probe: Probe, repository: Repository, tree: string, paths: readonly string[]): string[] {
  const { root } = repository;
  const safely = paths.length <= MOST_PATHSPECS && withoutFilters(probe, repository);
  if (!safely || paths.length === 0) return [...paths];
  const listing = recordsOf(probe.git(root, ["ls-tree", "-r", "-z", tree, "--", ...pathspecsFor(root, paths)]));
  const ids = new Map(listing.map((record) => [from(root, record.replace(/^.*?\t/, "")), record.split(/\s/)[2]]));
  const comparable = paths.filter((path) => ids.has(path) && probe.stat(path)?.isFile());
  const entries = comparable.map((path) => ({ path, id: ids.get(path) }));
  return [...paths.filter((path) => !comparable.includes(path)), ...byContent(probe, { root, safely }, entries)];
}

// Beyond these, the answer is not worth its time.
const [MOST_HASHED, LARGEST_HASHED, LARGEST_INDEX] = [200, 2 ** 20, 2 ** 20];

/** Whether git has the content of each of some files under another name, as after `cp -r src src.old`. */
export function areTwinsOfTracked(probe: Probe, { root, gitFolder }: Repository, paths: readonly string[]): boolean {
  const isWithin = (path: string, bytes: number) => (probe.stat(path)?.size ?? 0) <= bytes;
  const areSmall = paths.length <= MOST_HASHED && paths.every((path) => isWithin(path, LARGEST_HASHED));
  if (!areSmall || !isWithin(`${gitFolder}/index`, LARGEST_INDEX)) return false;
  const ids = linesOf(probe.git(root, ["hash-object", "--no-filters", "--", ...paths]));
  const entries = recordsOf(probe.git(root, ["ls-files", "-z", "--stage"]));
  const own = new Set(paths);
  const others = entries.filter((entry) => !own.has(from(root, entry.slice(entry.indexOf("\t") + 1))));
  const held = new Set(others.map((entry) => entry.split(" ")[1]));
  return ids.length > 0 && ids.every((id) => held.has(id));
}

/** The names, from the top of the working tree, that differ between the index and a tree. `ways` is a `--diff-filter`. */
export function stagedAgainst(
  probe: Probe,
  cwd: string,
  tree: string,
  ways: string,
  pathspecs: readonly string[],
): string[] {
  const compare = ["diff-index", "--cached", "--name-only", "-z", "--no-renames", `--diff-filter=${ways}`];
  return recordsOf(probe.git(cwd, [...compare, tree, "--", ...pathspecs]));
}

/** The tracked files that pathspecs name, as git reads them in `cwd`. */
export const findTracked = (probe: Probe, cwd: string, pathspecs: readonly string[]): string[] =>
  recordsOf(probe.git(cwd, ["ls-files", "-z", "--", ...pathspecs])).map((name) => normalise(from(cwd, name)));
