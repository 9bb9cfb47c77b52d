import { foldersUpFrom, from, isAtOrInside, isInside, normalise, parentOf, seenFrom } from "../../base/paths.ts";
import { isFolder, type Probe } from "../probe.ts";
import type { ProbeAnswer } from "../unknown.ts";
import { type Repository, repositoryAt } from "./repository.ts";

/** The files whose content is in no commit, as sorted absolute paths. */
export interface UnsavedFiles {
  /** Tracked files that differ from the index. One that is gone has nothing to lose. */
  readonly edited: string[];
  /** Tracked files whose entry in the index differs from HEAD. A file in conflict is in both lists. */
  readonly staged: string[];
  /** Here and in `ignored`, a folder stands for all that is in it, which may be a repository of its own. */
  readonly untracked: string[];
  readonly ignored: string[];
  /** Those of the above that `git stash` and `git commit -a` pass over. */
  readonly overlooked: string[];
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

/** A repository's settings, the user's included, as `key\nvalue`. */
const settingsOf = (probe: Probe, { root }: Repository): string[] =>
  recordsOf(probe.git(root, ["config", "-z", "--list"]));

export const settingOf = (probe: Probe, repository: Repository, key: string): string | undefined =>
  settingsOf(probe, repository)
    .findLast((setting) => setting.startsWith(`${key}\n`))
    ?.slice(key.length + 1);

/** Options that switch off each filter which the settings define, as a filter is a program of the repository's choice. */
function withoutFilters(probe: Probe, repository: Repository): string[] | undefined {
  const settings = settingsOf(probe, repository);
  const filters = [...new Set(settings.flatMap((setting) => /^filter\.([^\n]*)\./.exec(setting)?.[1] ?? []))];
  // The list holds at least the settings that git is always given.
  if (settings.length === 0 || filters.some((name) => /[^ -~]|=/.test(name))) return undefined;
  return filters.flatMap((name) =>
    ["clean=", "process=", "required=false"].flatMap((off) => ["-c", `filter.${name}.${off}`]),
  );
}

/** Few and plain pathspecs that cover the paths, and perhaps more. Only valid UTF-8 can be passed as an argument. */
function pathspecsFor(root: string, paths: readonly string[]): string[] {
  if (paths.some((path) => isAtOrInside(root, path))) return [];
  const arePlain = paths.length <= MOST_PATHSPECS && !paths.some((path) => /\p{Surrogate}/u.test(path));
  if (!arePlain) return pathspecsFor(root, [...new Set(paths.map(parentOf))]);
  return paths.map((path) => `:(literal)${seenFrom(root, path)}`);
}

/** What `git status` passes over: submodules, and files marked skip-worktree or assume-unchanged. */
function overlooked(probe: Probe, { root, pathspecs }: FileQuery) {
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

export const noFiles = (): UnsavedFiles => ({ edited: [], staged: [], untracked: [], ignored: [], overlooked: [] });

/** What is on disk where git would put a file: the path itself, or a file in the place of one of its folders. */
export function inTheWay(probe: Probe, path: string): string | undefined {
  const nearest = [...foldersUpFrom(path)].find((each) => probe.stat(each));
  return nearest === path || (nearest && !isFolder(probe, nearest)) ? nearest : undefined;
}

/** One repository, and the question that is put to it. */
interface FileQuery extends Reach {
  readonly root: string;
  /** Git's options for reading working files. */
  readonly safely: readonly string[];
  readonly pathspecs: readonly string[];
  readonly asked: ReturnType<typeof within>;
}

function byStatus(probe: Probe, { root, safely, pathspecs, asked, onlyTracked }: FileQuery): UnsavedFiles {
  const files = noFiles();
  const others = onlyTracked ? ["--untracked-files=no"] : ["--untracked-files=normal", "--ignored=matching"];
  // A change of mode alone is no work to lose.
  const status = [
    "-c",
    "core.fileMode=false",
    "status",
    "--porcelain",
    "-z",
    "--no-renames",
    "--ignore-submodules=all",
  ];
  for (const record of recordsOf(probe.git(root, [...safely, ...status, ...others, "--", ...pathspecs]))) {
    const [inIndex = "", onDisk = ""] = record;
    for (const path of asked(from(root, record.slice(3).replace(/\/$/, "")))) {
      if (inIndex === "?") files.untracked.push(path);
      else if (inIndex === "!") files.ignored.push(path);
      if ("AMTU".includes(inIndex) || onDisk === "U") files.staged.push(path);
      const edited = onDisk === "D" ? inTheWay(probe, path) : "AMTU".includes(onDisk) && path;
      if (edited) files.edited.push(edited);
    }
  }
  return files;
}

interface StatusEntry {
  readonly path: string;
  /** The content that git has for it. */
  readonly id: string | undefined;
}

/** Those of the files that differ from their entries. */
function byContent(
  probe: Probe,
  { root, safely }: Pick<FileQuery, "root" | "safely">,
  entries: readonly StatusEntry[],
) {
  if (entries.length === 0) return [];
  const ids = probe.git(root, [...safely, "hash-object", "--", ...entries.map(({ path }) => path)])?.split("\n");
  return entries.filter(({ id }, place) => ids?.[place] !== id).map(({ path }) => path);
}

function unsavedIn(probe: Probe, repository: Repository, paths: readonly string[], reach: Reach): UnsavedFiles {
  const { root } = repository;
  const inside = paths.filter((path) => isAtOrInside(path, root) || isInside(root, path));
  const safely = inside.length > 0 && withoutFilters(probe, repository);
  if (safely === undefined) probe.giveUp({ why: "git would have to run a filter" });
  if (!safely) return noFiles();
  const question = { ...reach, root, safely, pathspecs: pathspecsFor(root, inside), asked: within(inside) };
  const files = byStatus(probe, question);

  const entries = overlooked(probe, question).filter(
    ({ path }) => probe.stat(parentOf(path)) && probe.stat(path) && question.asked(path).length > 0,
  );
  const marked = entries.filter(({ path }) => probe.stat(path)?.isFile());
  const folders = entries.filter(({ path, mode }) => mode === SUBMODULE_MODE && isFolder(probe, path));
  const hidden = (reach.skipsSubmodules ? [] : folders).map(({ path }) => {
    const submodule = repositoryAt(probe, path);
    if (submodule) return unsavedIn(probe, submodule, inside, reach);
    return { ...noFiles(), untracked: reach.onlyTracked ? [] : [...question.asked(path)] };
  });
  hidden.push({ ...noFiles(), edited: byContent(probe, question, marked) });
  const all = (kind: keyof UnsavedFiles) => [files, ...hidden].flatMap((each) => each[kind]).sort();
  return {
    edited: all("edited"),
    staged: all("staged"),
    untracked: all("untracked"),
    ignored: all("ignored"),
    overlooked: hidden.flatMap((each) => Object.values(each).flat()),
  };
}

/** Of the files at and under some real paths, those that git could not bring back from a commit. */
export const findUnsavedFiles = (
  probe: Probe,
  repository: Repository,
  paths: readonly string[],
  reach: Reach = {},
): ProbeAnswer<UnsavedFiles> => probe.answer(() => unsavedIn(probe, repository, paths, reach));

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
