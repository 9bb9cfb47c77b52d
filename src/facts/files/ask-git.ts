import { liesIn } from "../../base/paths.ts";
import { findUnsavedFiles, type UnsavedFiles } from "../git/files.ts";
import { repositoriesTouched } from "../git/repositories.ts";
import type { Repository } from "../git/repository.ts";
import { isFolder, type Probe } from "../probe.ts";
import type { ProbeAnswer } from "../unknown.ts";
import { isInTemp, type Taking } from "./taking.ts";

/** Git's answer for one repository. */
export interface Surveyed extends ProbeAnswer<UnsavedFiles> {
  readonly repository: Repository;
}

/** Asks git once for each repository, whatever the number of changes that meet it. */
export function surveyRepositories(takings: readonly Taking[], probe: Probe): Map<Taking, Surveyed[]> {
  const meeting = new Map<string, { repository: Repository; takings: Taking[] }>();
  for (const taking of takings) {
    if (probe.isOutOfTime()) break;
    for (const repository of repositoriesTouched(probe, taking.paths)) {
      const group = meeting.get(repository.root) ?? { repository, takings: [] };
      group.takings.push(taking);
      if (repository.root !== repository.gitFolder) meeting.set(repository.root, group);
    }
  }
  const surveyed = new Map(takings.map((taking): [Taking, Surveyed[]] => [taking, []]));
  for (const { repository, takings: group } of meeting.values()) {
    const paths = group.flatMap((taking) => taking.paths);
    const answer = findUnsavedFiles(probe, repository, paths, { onlyTracked: group.every(isInTemp) });
    for (const taking of group) surveyed.get(taking)?.push({ ...answer, repository });
  }
  return surveyed;
}

const indexes = new WeakMap<readonly string[], ReadonlySet<string>>();

/** Of git's answer for the whole line, the part that lies in some paths. A line may name thousands of files. */
export function partIn(probe: Probe, paths: readonly string[], entries: readonly string[]): string[] {
  const listed = indexes.get(entries) ?? new Set(entries);
  indexes.set(entries, listed);
  const folders = new Set(paths.filter((path) => isFolder(probe, path)));
  const below = folders.size > 0 ? entries.filter((entry) => liesIn(folders, entry)) : [];
  return [...new Set([...below, ...paths.filter((path) => liesIn(listed, path))])];
}
