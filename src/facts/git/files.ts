import { foldersUpFrom, from, isAtOrInside, isInside, liesIn, parentOf } from "../../base/paths.ts";
import { isFolder, type Probe } from "../probe.ts";
import type { ProbeAnswer } from "../unknown.ts";
import { byContent, pathspecsFor } from "./compare.ts";
import { recordsOf } from "./output.ts";
import { type Repository, repositoryAt } from "./repository.ts";
import { withoutFilters } from "./settings.ts";

/** The files whose content is in no commit, as sorted absolute paths. */
export interface UnsavedFiles {
  /** Tracked files that differ from the index. One that is gone has nothing to lose. */
  readonly edited: string[];
  /** Tracked files whose entry in the index differs from HEAD. A file in conflict is in both lists. */
  readonly staged: string[];
  /** Here and in `ignored`, a folder stands for all that is in it, which may be a repository of its own. */
  readonly untracked: string[];
  readonly ignored: string[];
  /** Files of HEAD that have been taken out of the index. They may still be on the disk. */
  readonly removed: string[];
  /** Those of the above that `git stash` and `git commit -a` pass over. */
  readonly overlooked: string[];
}

interface Reach {
  /** Leaves `untracked` and `ignored` empty, which spares git a search. */
  readonly onlyTracked?: boolean;
  readonly skipsSubmodules?: boolean;
}

/** How `git status` marks what is added, modified, of another type, or in conflict. */
const CHANGED = ["A", "M", "T", "U"];
const SUBMODULE_MODE = "160000";

/** What `git status` passes over: submodules, and files marked skip-worktree or assume-unchanged. */
function overlooked(probe: Probe, { root, pathspecs, skipsSubmodules }: FileQuery) {
  const list = (...options: string[]) =>
    `\0${probe.git(root, ["ls-files", "-z", "-v", ...options, "--", ...pathspecs]) ?? ""}`;
  // Such marks are rare, and in a large repository the bare names come much sooner.
  if (skipsSubmodules && !/\0[Sa-z]/.test(list())) return [];
  const entries = list("--stage").matchAll(/\0(?:[Sa-z]|H(?= 160000)) (\d+) (\w+) 0\t([^\0]*)/g);
  return Array.from(entries, ([, mode, id, name = ""]) => ({ mode, id, path: from(root, name) }));
}

/** Each entry of git's answer that lies in `paths`, or the part of it that does. */
function within(paths: readonly string[]): (entry: string) => readonly string[] {
  const asked = new Set(paths);
  const holders = new Set(paths.flatMap((path) => [...foldersUpFrom(path)]));
  return (entry) => {
    if (liesIn(asked, entry)) return [entry];
    return holders.has(entry) ? paths.filter((path) => isInside(path, entry)) : [];
  };
}

const noFiles = (): UnsavedFiles => ({
  edited: [],
  staged: [],
  untracked: [],
  ignored: [],
  removed: [],
  overlooked: [],
});

/** What is still unsaved after `git stash` or `git commit -a`. */
export function withEditsSaved(files: UnsavedFiles): UnsavedFiles {
  const overlooked = new Set(files.overlooked);
  const left = (paths: string[]) => paths.filter((path) => overlooked.has(path));
  return { ...files, edited: left(files.edited), staged: left(files.staged) };
}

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
  const status = "-c core.fileMode=false status --porcelain -z --no-renames --ignore-submodules=all".split(" ");
  for (const record of recordsOf(probe.git(root, [...safely, ...status, ...others, "--", ...pathspecs]))) {
    const [inIndex = "", onDisk = ""] = record;
    for (const path of asked(from(root, record.slice(3).replace(/\/$/, "")))) {
      if (inIndex === "?") files.untracked.push(path);
      if (inIndex === "!") files.ignored.push(path);
      if (inIndex === "D") files.removed.push(path);
      if (CHANGED.includes(inIndex) || onDisk === "U") files.staged.push(path);
      if (CHANGED.includes(onDisk)) files.edited.push(path);
      // A folder may have taken a deleted file's place.
      const successor = onDisk === "D" && inTheWay(probe, path);
      if (successor) files.edited.push(successor);
    }
  }
  return files;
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
    removed: all("removed"),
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
