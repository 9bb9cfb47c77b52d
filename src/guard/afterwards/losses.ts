// Which changes are losses: the content is gone, and is not elsewhere in the project or in git.

import { attempt } from "../../base/attempt.ts";
import { groupBy } from "../../base/group-by.ts";
import { remembered } from "../../base/memory.ts";
import { basename, liesIn, parentOf } from "../../base/paths.ts";
import { type Repository, repositoryAround } from "../../facts/git/repository.ts";
import { committedSince, type GitAccess, unsavedIn } from "../checkpoints/git.ts";
import { listArea } from "../checkpoints/list.ts";
import { identityOf } from "../checkpoints/refresh.ts";
import { CLOCK_LAG } from "../checkpoints/runs.ts";
import { boundedHasher, startOf } from "../copies/store/contents.ts";
import type { Seen } from "../copies/store/entry.ts";
import type { Change } from "./changes.ts";
import type { OpenLine } from "./open-lines.ts";

/** Less than this share left is "mostly replaced". Of a file that has no copy, only the size is known. */
const [LEAST_OF_WORDS, LEAST_OF_SIZE] = [0.5, 0.75];
const MOST_COMPARED = 2 ** 18;
/** In milliseconds. The rest of the second is for git. */
const TIME_FOR_WORDS = 300;

const keptOf = ({ entry, holding }: Change) => (entry.kind === "file" ? `${holding.folder}/${entry.hash}` : undefined);

const wordsOf = (path: string) =>
  startOf(path)
    .toString("latin1", 0, MOST_COMPARED)
    .match(/[\w\x80-\xff]+/g) ?? [];

/** A formatter changes the spaces, quotes and order of a text, and leaves its words. */
function shareOfWords(before: string, after: string): number {
  const spare = new Map<string, number>();
  for (const word of wordsOf(after)) spare.set(word, (spare.get(word) ?? 0) + 1);
  let [all, left] = [0, 0];
  for (const word of wordsOf(before)) {
    const count = spare.get(word) ?? 0;
    spare.set(word, count - 1);
    all += word.length;
    if (count > 0) left += word.length;
  }
  return all === 0 ? 1 : left / all;
}

/** `gone`: deleted, emptied or mostly replaced. `thinned`: some of it went. */
function extentOf(change: Change, hasTime: boolean): "gone" | "thinned" | "whole" {
  const { entry, now } = change;
  const kept = keptOf(change);
  const size = "size" in entry ? entry.size : undefined;
  if (size === 0 || entry.kind === "link" || entry.kind === "folder") return "whole";
  if (!now?.isFile() || size === undefined) return "gone";
  if (!kept) return now.size < size * LEAST_OF_SIZE ? "gone" : "whole";
  const byWords = hasTime ? attempt(() => shareOfWords(kept, entry.path)) : undefined;
  const bySize = byWords === undefined || size > MOST_COMPARED || now.size === 0 ? now.size / size : 1;
  const share = Math.min(byWords ?? 1, bySize);
  if (share < LEAST_OF_WORDS) return "gone";
  return share < 1 ? "thinned" : "whole";
}

/** Gives a test of whether a file's content is among the `present` ones: renamed, copied or compressed. */
function finderAmong(present: readonly Seen[], since: number): (change: Change) => boolean {
  const pathsByIdentity = new Map(present.map(({ path, stats }) => [identityOf(stats), path]));
  const bySize = groupBy(present, ({ stats }) => stats.isFile() && stats.size);
  const hashAt = boundedHasher();
  const written = present.filter(({ stats }) => stats.size > 0 && stats.ctimeMs >= since - CLOCK_LAG);
  const lengthened = new Set(written.map(({ path }) => `${parentOf(path)}/${basename(path).replace(/\.\w+$/, "")}`));
  return ({ entry, now }) => {
    const renamed = pathsByIdentity.get(entry.identity ?? "");
    // Without a time of birth, an inode's number may have been used again.
    if (renamed && renamed !== entry.path && !entry.identity?.endsWith(" 0")) return true;
    if (entry.kind !== "file") return false;
    const isCopied = bySize.get(entry.size)?.some(({ path }) => hashAt(path) === entry.hash);
    return isCopied === true || (!now && lengthened.has(entry.path));
  };
}

/** Gives a test of whether a file is now as git has it, so that whatever was unsaved in it is gone. */
function revertFinder(access: GitAccess, repository: Repository): (change: Change) => boolean {
  const unsaved = unsavedIn(access, repository);
  const paths = new Set(unsaved?.map(({ path }) => path));
  return ({ entry }) => unsaved !== undefined && !liesIn(paths, entry.path);
}

export interface Losses {
  readonly lost: ReadonlySet<Change>;
  /** Git has taken these in meanwhile, so they need no copy. */
  readonly saved: ReadonlySet<Change>;
}

export function findLosses(access: GitAccess, line: OpenLine, changes: readonly Change[]): Losses {
  const { probe } = access;
  const deadline = performance.now() + TIME_FOR_WORDS;
  const extents = new Map(changes.map((change) => [change, extentOf(change, performance.now() < deadline)]));
  const mayBeReverted = (change: Change) =>
    line.mayBeCancelled || (extents.get(change) === "thinned" && (change.entry.standing ?? "edited") === "edited");
  const suspects = changes.filter((change) => extents.get(change) === "gone" || mayBeReverted(change));
  const repositoryOf = remembered((folder: string) => repositoryAround(probe, folder));
  const [lost, saved] = [new Set<Change>(), new Set<Change>()];

  for (const group of groupBy(suspects, ({ entry }) => repositoryOf(parentOf(entry.path))?.root).values()) {
    const repository = repositoryOf(parentOf(group[0].entry.path));
    const isReverted = repository && group.some(mayBeReverted) ? revertFinder(access, repository) : () => false;
    const gone = group.filter((change) => extents.get(change) === "gone" || isReverted(change));
    const since = Math.min(...gone.map(({ holding }) => holding.snapshot?.slowlyListedAt ?? line.time));
    // After a cancelled line, a file is as git has it because its later edits have been committed too.
    const lastCommit = repository && probe.stat(`${repository.gitFolder}/COMMIT_EDITMSG`)?.mtimeMs;
    const mayBeCommitted = line.mayBeCancelled && (lastCommit ?? 0) > line.time;
    const versionsOf = (change: Change) => [
      ...(change.holding.snapshot || line.mayBeCancelled ? [keptOf(change) ?? []].flat() : []),
      ...(mayBeCommitted && change.now?.isFile() ? [change.entry.path] : []),
    ];
    const inGit = new Set(repository ? committedSince(probe, repository, since, gone.flatMap(versionsOf)) : []);
    for (const change of gone) {
      if (!versionsOf(change).some((path) => inGit.has(path))) lost.add(change);
      else if (change.holding.snapshot) saved.add(change);
    }
  }
  const areas = new Set([...lost].flatMap(({ holding }) => holding.snapshot?.area ?? []));
  const isElsewhere = finderAmong(
    [...areas].flatMap((area) => listArea(access, area) ?? []),
    line.time,
  );
  for (const change of lost) if (change.holding.snapshot && isElsewhere(change)) lost.delete(change);
  return { lost, saved };
}
