import { foldersUpFrom, parentOf } from "../../base/paths.ts";
import { isFolder, type Probe } from "../probe.ts";
import { searchTop } from "../search.ts";
import { bareOriginAt, type Repository, repositoryAround, repositoryAt } from "./repository.ts";

// What lies beyond these is no less guarded than any other folder that is too large to copy.
const MOST_FOLDERS_LISTED = 300;
const MOST_ENTRIES = 2000;

function repositoriesIn(probe: Probe, tops: readonly string[]): Repository[] {
  const { folders, files } = searchTop(probe, tops, MOST_FOLDERS_LISTED, MOST_ENTRIES);
  const heads = new Set(files.filter((file) => file.endsWith("/HEAD")));
  return folders.flatMap((folder) => {
    const mayBeBare = folder.endsWith(".git") || heads.has(`${folder}/HEAD`);
    return repositoryAt(probe, folder) ?? (mayBeBare ? bareOriginAt(probe, folder) : undefined) ?? [];
  });
}

/** Build tools clone and patch their dependencies deep in ignored folders. */
function isBuildOutput(probe: Probe, { root }: Repository): boolean {
  const folder = parentOf(root);
  const outer = repositoryAround(probe, folder);
  if (!outer || outer.root === folder) return false;
  return probe.git(outer.root, ["check-ignore", "--no-index", "--", folder]) !== undefined;
}

/** The repositories that hold some real paths, and those that the paths hold. */
export function repositoriesTouched(probe: Probe, paths: readonly string[]): Repository[] {
  const touched = [...new Set(paths.map(parentOf))].flatMap((folder) => repositoryAround(probe, folder) ?? []);
  const folders = paths.filter((path) => isFolder(probe, path));
  for (const repository of repositoriesIn(probe, folders)) {
    if (folders.includes(repository.root) || !isBuildOutput(probe, repository)) touched.push(repository);
  }
  return [...new Map(touched.map((repository) => [repository.root, repository])).values()];
}

/** Whether a repository's commits go with some real paths. A linked worktree or a submodule keeps its own elsewhere. */
export const isStoredIn = (probe: Probe, { commonFolder }: Repository, paths: readonly string[]): boolean =>
  [...foldersUpFrom(`${probe.realPath(commonFolder) ?? commonFolder}/objects`)].some((folder) =>
    paths.includes(folder),
  );
