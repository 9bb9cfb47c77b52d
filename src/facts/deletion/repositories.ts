import { basename } from "../../shell/word.ts";
import { type Repository, repositoryAround, repositoryAt } from "../git/repository.ts";
import { from, parentOf } from "../paths.ts";
import type { Probe } from "../probe.ts";

// The search runs on everyday lines, so it stays near the top of the folders and keeps out of dependencies.
const MAX_LISTED_FOLDERS = 16;
const MAX_ENTRIES = 200;
const isWorthSearching = (folder: string) => !/^(?:node_modules|__pycache__|\.git|\.?venv)$/.test(basename(folder));

function repositoriesIn(probe: Probe, tops: readonly string[]): Repository[] {
  const folders = tops.filter(isWorthSearching);
  for (const [place, folder] of folders.entries()) {
    if (place === MAX_LISTED_FOLDERS || folders.length > MAX_ENTRIES) break;
    const inside = probe.list(folder, MAX_ENTRIES).entries.filter((entry) => entry.isDirectory());
    folders.push(...inside.map(({ name }) => from(folder, name)).filter(isWorthSearching));
  }
  return folders.flatMap((folder) => repositoryAt(probe, folder) ?? []);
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
  const folders = paths.filter((path) => probe.stat(path)?.isDirectory());
  for (const repository of repositoriesIn(probe, folders)) {
    if (folders.includes(repository.root) || !isBuildOutput(probe, repository)) touched.push(repository);
  }
  return [...new Map(touched.map((repository) => [repository.root, repository])).values()];
}
