import { amount, type Listed, type Loss, lossOf } from "../loss.ts";
import { from, isWithin, nameOf, parentOf, seenFrom } from "../paths.ts";
import type { Probe } from "../probe.ts";
import { findCommits } from "./commits.ts";
import { coveredBy, findEdits } from "./edits.ts";
import { type Repository, repositoryAround, repositoryAt } from "./repository.ts";

/** Work in a folder that exists nowhere else. */
export interface Unsaved {
  readonly edits: Loss[];
  readonly commits: Loss[];
}

// The search runs on everyday lines, so it stays near the top of the folder and keeps out of dependencies.
const MAX_SEARCHED_FOLDERS = 24;
const MAX_ENTRIES = 200;
const isWorthSearching = (folder: string) => !/^(node_modules|__pycache__|\.git|\.?venv)$/.test(nameOf(folder));

function repositoriesBelow(probe: Probe, top: string): Repository[] {
  const folders = [top].filter(isWorthSearching);
  for (const folder of folders) {
    if (folders.length > MAX_SEARCHED_FOLDERS) break;
    const inside = probe.list(folder, MAX_ENTRIES).filter((entry) => entry.isDirectory());
    folders.push(...inside.map(({ name }) => from(folder, name)).filter(isWorthSearching));
  }
  return folders.slice(1).flatMap((folder) => repositoryAt(probe, folder) ?? []);
}

/** Build tools clone and patch their dependencies inside ignored folders. */
async function isIgnored(probe: Probe, around: Repository | undefined, folder: string): Promise<boolean> {
  if (!around || around.root === folder) return false;
  return (await probe.git(around.root, ["check-ignore", "--no-index", "--", folder])) !== undefined;
}

const merged = (lists: Listed[]): Listed => ({
  names: lists.flatMap(({ names }) => names),
  isPartial: lists.some(({ isPartial }) => isPartial),
});

/** What git would not give back after the real paths in `deleted` are gone. Names are shown from `cwd`. */
export async function findUnsaved(probe: Probe, deleted: readonly string[], cwd: string): Promise<Unsaved> {
  const repositories = new Map<string, Repository>();
  for (const path of deleted) {
    const isFolder = probe.stat(path)?.isDirectory();
    const around = repositoryAround(probe, isFolder ? path : parentOf(path));
    const below = isFolder ? repositoriesBelow(probe, path) : [];
    if (around) repositories.set(around.root, around);
    if (below.length === 0 || (await isIgnored(probe, around, path))) continue;
    for (const repository of below) repositories.set(repository.root, repository);
  }

  const [edits, commits]: [Listed[], Listed[]] = [[], []];
  const isDeleted = (path: string) => deleted.some((gone) => isWithin(gone, path));
  for (const repository of repositories.values()) {
    const { root, commonFolder } = repository;
    const covers = coveredBy(root, deleted);
    edits.push(await findEdits(probe, repository, { covers, staged: true, unstaged: true }));
    // A linked worktree or a submodule keeps its commits somewhere else.
    if (!isDeleted(probe.realPath(commonFolder) ?? commonFolder)) continue;
    commits.push(await findCommits(probe, root, ["--branches", "--not", "--remotes"]));
  }
  const [files, unpushed] = [merged(edits), merged(commits)];
  const names = files.names.map((file) => seenFrom(cwd, file));
  return {
    edits: lossOf({ ...files, names }, `Deletes your edits to ${amount(files, "file")}`),
    commits: lossOf(unpushed, `Deletes ${amount(unpushed, "unpushed commit")}`),
  };
}
