// Brings a mirror's contents up to date with the files that were found.

import type { Stats } from "node:fs";
import { attempt } from "../../base/attempt.ts";
import { groupBy } from "../../base/group-by.ts";
import { decoderFor } from "../../facts/secrets/on-disk.ts";
import { causeOf, DAY, MOST_BYTES, MOST_FILES, NO_ROOM, NO_TIME, SECRET } from "../copies/limits.ts";
import { startOf } from "../copies/store/contents.ts";
import { databaseOf } from "../copies/store/databases.ts";
import { stampOf } from "../copies/store/entry.ts";
import { foldersAbove, takeTogether } from "../copies/store/take.ts";
import { roomIn } from "../copies/store/vaults.ts";
import type { Found } from "./list.ts";
import type { Mirrored, Provenance } from "./mirror.ts";

const OVER_LIMIT = "it is past the limit of a checkpoint";
/** What a slow disk copies and hashes. Text is searched for secrets too. */
const [BYTES_PER_MILLISECOND, TEXT_PER_MILLISECOND] = [100_000, 45_000];

export interface Refresh {
  readonly mirror: string;
  readonly before: readonly Mirrored[];
  /** In `performance.now()`'s terms. */
  readonly deadline: number;
  readonly makersOf: (path: string, stats: Stats) => readonly string[] | undefined;
}

/** An inode's number is soon used again, but with another time of birth. */
export const identityOf = ({ ino, birthtimeMs }: Stats): string => `${ino} ${Math.round(birthtimeMs)}`;

const bytesOf = (group: readonly Found[]) => group.reduce((sum, { stats }) => sum + stats.size, 0);

/** Lower comes first: people's files before tools', a few before a crowd, and then the small and the recent. */
function rankOf({ stats, standing, isOutput, isCrowded }: Found, now: number): number {
  const tier = (isOutput ? 4 : 0) + (isCrowded ? 2 : 0) + (standing === "ignored" ? 1 : 0);
  const days = Math.floor(Math.max(now - stats.mtimeMs, 0) / DAY);
  return tier * 100 + Math.log2((stats.size + 4096) * (days + 1));
}

/** Each file, or each database with its journal, in the order of its worth. Those that cannot be kept have an obstacle. */
export function withinLimits(found: readonly Found[]): { group: readonly Found[]; obstacle: string | undefined }[] {
  const now = Date.now();
  const groups = [...groupBy(found, ({ path }) => databaseOf(path)).values()];
  const ranked = groups.map((group) => ({ group, rank: rankOf(group[0], now) })).sort((a, b) => a.rank - b.rank);
  let [files, bytes] = [MOST_FILES, MOST_BYTES];
  return ranked.map(({ group }) => {
    const size = bytesOf(group);
    const obstacle = group[0].obstacle ?? (size > bytes || group.length > files ? OVER_LIMIT : undefined);
    if (!obstacle) [files, bytes] = [files - group.length, bytes - size];
    return { group, obstacle };
  });
}

/** An entry that still holds is given back as the same object. */
export function refresh(found: readonly Found[], { mirror, before, deadline, makersOf }: Refresh): readonly Mirrored[] {
  const earlier = new Map(before.map((entry) => [entry.path, entry]));
  let makersOfContent: Map<unknown, Provenance["makers"]> | undefined;
  let room: number | undefined;

  function provenanceOf({ path, stats, standing, isOutput, isCrowded }: Found, hash?: string): Provenance {
    makersOfContent ??= new Map(before.map((entry) => [entry.kind === "file" ? entry.hash : entry.path, entry.makers]));
    const was = earlier.get(path);
    const isSame = makersOfContent.has(hash) || was?.stamp === stampOf(stats);
    // A person's file stays theirs when a command edits, copies or renames it.
    const ifChanged = was && !was.makers ? undefined : makersOf(path, stats);
    const makers = isSame ? (makersOfContent.get(hash) ?? was?.makers) : ifChanged;
    return { standing, isOutput, isCrowded, identity: identityOf(stats), makers };
  }

  const leftOut = (group: readonly Found[], obstacle: string) =>
    group.map((each): Mirrored => {
      const [was, isFolder] = [earlier.get(each.path), each.stats.isDirectory()];
      const [stamp, size] = isFolder ? [] : [stampOf(each.stats), each.stats.size];
      const isAsBefore = was?.kind === "left-out" && was.obstacle === obstacle && was.stamp === stamp;
      return isAsBefore ? was : { kind: "left-out", path: each.path, obstacle, stamp, size, ...provenanceOf(each) };
    });

  function take(group: readonly Found[]): Mirrored[] {
    const same = group.flatMap(({ path, stats }) => {
      const was = earlier.get(path);
      const isSettled = was?.kind !== "left-out" || was.obstacle === SECRET;
      return was?.stamp === stampOf(stats) && isSettled ? was : [];
    });
    if (same.length === group.length) return same;
    const size = bytesOf(group);
    const isLongText = size > 2 ** 20 && group.some(({ path }) => attempt(() => decoderFor(startOf(path))));
    const speed = isLongText ? TEXT_PER_MILLISECOND : BYTES_PER_MILLISECOND;
    if (performance.now() + size / speed > deadline) return leftOut(group, NO_TIME);
    room = (room ?? roomIn(mirror)) - size;
    if (room < 0) return leftOut(group, NO_ROOM);
    try {
      return takeTogether(group, mirror).map((entry) => {
        const seen = group.find(({ path }) => path === entry.path) as Found;
        return { ...entry, ...provenanceOf(seen, entry.kind === "file" ? entry.hash : undefined) };
      });
    } catch (error) {
      return leftOut(group, causeOf(error));
    }
  }

  const entries = withinLimits(found).flatMap(({ group, obstacle }) =>
    obstacle ? leftOut(group, obstacle) : take(group),
  );
  const wereFolders = before.filter(({ kind }) => kind === "folder");
  const isAsBefore =
    entries.length + wereFolders.length === before.length &&
    entries.every((entry) => earlier.get(entry.path) === entry);
  return isAsBefore ? before : [...foldersAbove(entries), ...entries];
}
