import { parentOf } from "../../base/paths.ts";
import { bareOriginAt, type Repository, repositoryAround, repositoryAt } from "../git/repository.ts";
import { isFolder, type Probe } from "../probe.ts";
import { searchTop } from "../search.ts";

const MAX_LISTED_FOLDERS = 16;
const MAX_ENTRIES = 200;

function repositoriesIn(probe: Probe, tops: readonly string[]): Repository[] {
  const { folders, files } = searchTop(probe, tops, MAX_LISTED_FOLDERS, MAX_ENTRIES);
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
