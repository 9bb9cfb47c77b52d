import { foldersUpFrom, from, isAtOrInside, isInside, normalise, parentOf, seenFrom } from "../../base/paths.ts";
import type { Probe } from "../probe.ts";
import type { Answer } from "../unknown.ts";
import { type Repository, repositoryAt } from "./repository.ts";

/** The files whose content is in no commit, as sorted absolute paths. */
export interface UnsavedFiles {
  /** Tracked files that differ from the index. One that is gone has nothing to lose. */
  readonly edited: string[];
  /** Tracked files whose entry in the index differs from HEAD. */
  readonly staged: string[];
  /** Here and in `ignored`, a folder stands for all that is in it, which may be a repository of its own. */
  readonly untracked: string[];
  readonly ignored: string[];
}

export interface Reach {
  /** Leaves `untracked` and `ignored` empty, which spares git a search. */
  readonly onlyTracked?: boolean;
  readonly skipsSubmodules?: boolean;
}

// Git compares each file with each pathspec. Beyond this it is quicker to ask about their folders.
const MOST_PATHSPECS = 32;
const SUBMODULE_MODE = "160000";

export const recordsOf = (output: string | undefined): string[] => output?.split("\0").slice(0, -1) ?? [];

/** Options that switch off each filter which the settings define, as a filter is a program of the repository's choice. */
function withoutFilters(probe: Probe, { root }: Repository): string[] | undefined {
  const { found, unknown } = probe.answer(() => probe.git(root, ["config", "-z", "--name-only", "--list"]));
  if (unknown || found === undefined) return undefined;
  const filters = new Set(recordsOf(found).flatMap((key) => /^filter\.(.*)\./s.exec(key)?.[1] ?? []));
  if ([...filters].some((name) => /[^ -~]|=/.test(name))) return undefined;
  const settings = ["clean=", "process=", "required=false"];
  return [...filters].flatMap((name) => settings.flatMap((setting) => ["-c", `filter.${name}.${setting}`]));
}

/** Few and plain pathspecs that cover the paths, and perhaps more. Only valid UTF-8 can be passed as an argument. */
function pathspecsFor(root: string, paths: readonly string[]): string[] {
  if (paths.some((path) => isAtOrInside(root, path))) return [];
  const arePlain = paths.length <= MOST_PATHSPECS && !paths.some((path) => /\p{Surrogate}/u.test(path));
  if (!arePlain) return pathspecsFor(root, [...new Set(paths.map(parentOf))]);
  return paths.map((path) => `:(literal)${seenFrom(root, path)}`);
}

/** What `git status` passes over: submodules, and files marked skip-worktree or assume-unchanged. */
function overlooked(probe: Probe, root: string, pathspecs: readonly string[]) {
  const index = probe.git(root, ["ls-files", "-z", "-v", "--stage", "--", ...pathspecs]) ?? "";
  const entries = index.matchAll(/(?:^|\0)(?:[Sa-z]|H(?= 160000)) (\d+) (\w+) 0\t([^\0]*)/g);
  return Array.from(entries, ([, mode, id, name = ""]) => ({ mode, id, path: from(root, name) }));
}

/** Each entry of git's answer that lies in `paths`, or the part of it that does. */
function within(paths: readonly string[]): (entry: string) => readonly string[] {
  const asked = new Set(paths);
  const holders = new Set(paths.flatMap((path) => [...foldersUpFrom(path)]));
  return (entry) => {
    if ([...foldersUpFrom(entry)].some((folder) => asked.has(folder))) return [entry];
    return holders.has(entry) ? paths.filter((path) => isInside(path, entry)) : [];
  };
}

function collect(probe: Probe, repository: Repository, paths: readonly string[], reach: Reach, into: UnsavedFiles) {
  const { root } = repository;
  const inside = paths.filter((path) => isAtOrInside(path, root) || isInside(root, path));
  if (inside.length === 0) return;
  const safely = withoutFilters(probe, repository);
  if (!safely) return probe.giveUp({ why: "git would have to run a filter" });
  const [pathspecs, asked] = [pathspecsFor(root, inside), within(inside)];

  const others = reach.onlyTracked ? ["--untracked-files=no"] : ["--untracked-files=normal", "--ignored=matching"];
  const status = ["status", "--porcelain", "-z", "--no-renames", "--ignore-submodules=all", ...others];
  // A change of mode alone is no work to lose.
  for (const record of recordsOf(
    probe.git(root, [...safely, "-c", "core.fileMode=false", ...status, "--", ...pathspecs]),
  )) {
    const [inIndex = "", onDisk = ""] = record;
    for (const path of asked(from(root, record.slice(3).replace(/\/$/, "")))) {
      if (inIndex === "?") into.untracked.push(path);
      else if (inIndex === "!") into.ignored.push(path);
      if ("AMT".includes(inIndex)) into.staged.push(path);
      if ("AMTU".includes(onDisk)) into.edited.push(path);
    }
  }

  const entries = overlooked(probe, root, pathspecs).filter(({ path }) => probe.stat(path) && asked(path).length > 0);
  const marked = entries.filter(({ path }) => probe.stat(path)?.isFile());
  const hashing = [...safely, "hash-object", "--", ...marked.map(({ path }) => path)];
  const ids = marked.length > 0 ? probe.git(root, hashing)?.split("\n") : undefined;
  for (const [place, { id, path }] of marked.entries()) if (ids && ids[place] !== id) into.edited.push(path);

  for (const { mode, path } of reach.skipsSubmodules ? [] : entries) {
    const isSubmodule = mode === SUBMODULE_MODE && probe.stat(path)?.isDirectory();
    const submodule = isSubmodule && repositoryAt(probe, path);
    if (submodule) collect(probe, submodule, inside, reach, into);
    else if (isSubmodule && !reach.onlyTracked) into.untracked.push(...asked(path));
  }
}

/** Of the files at and under some real paths, those that git could not bring back from a commit. */
export const findUnsavedFiles = (
  probe: Probe,
  repository: Repository,
  paths: readonly string[],
  reach: Reach = {},
): Answer<UnsavedFiles> =>
  probe.answer(() => {
    const files: UnsavedFiles = { edited: [], staged: [], untracked: [], ignored: [] };
    collect(probe, repository, paths, reach, files);
    for (const list of Object.values(files)) list.sort();
    return files;
  });

/** The tracked files that pathspecs name, as git reads them in `cwd`. */
export const findTracked = (probe: Probe, cwd: string, pathspecs: readonly string[]): string[] =>
  recordsOf(probe.git(cwd, ["ls-files", "-z", "--", ...pathspecs])).map((name) => normalise(from(cwd, name)));
