import { LARGEST_STORE } from "../limits.ts";
import { removeUnusedContents } from "../store/contents.ts";
import { filesAmong } from "../store/entry.ts";
import { type Copy, entriesOf, readCopies, removeCopy } from "../store/records.ts";
import { PART_OVERHEAD, resetTally } from "../store/tally.ts";

/** Room is made for more than the one copy, so that the next ones need not do it again. */
const SHARE_LEFT_FULL = 0.85;

/** Adds up copies, counting a content that they share once. */
export class Usage {
  bytes = 0;
  private readonly counted = new Set<string>();
  private readonly bytesPerPart: number;

  constructor(bytesPerPart: number) {
    this.bytesPerPart = bytesPerPart;
  }

  /** Adds the copy, unless that would pass `limit`. */
  add({ parts }: Copy, limit = Number.POSITIVE_INFINITY): boolean {
    const sizes = new Map<string, number>();
    for (const { vault, entries } of parts) {
      for (const entry of entries) if (entry.kind === "file") sizes.set(`${vault}/${entry.hash}`, entry.size);
    }
    const added = [...sizes].reduce((sum, [key, size]) => sum + (this.counted.has(key) ? 0 : size), 0);
    const total = this.bytes + added + parts.length * this.bytesPerPart;
    if (total > limit) return false;
    this.bytes = total;
    for (const key of sizes.keys()) this.counted.add(key);
    return true;
  }
}

/** The first copy in the list that holds each path. */
function firstHolders(copies: readonly Copy[]): Copy[] {
  const pathsOf = (copy: Copy) => filesAmong(entriesOf(copy)).map(({ path }) => [path, copy] as const);
  return [...new Map(copies.toReversed().flatMap(pathsOf)).values()];
}

/** A checkpoint's line that lost nothing: it only edited files, or made its own output again. */
const isRoutine = (copy: Copy) =>
  copy.isUnforeseen &&
  !filesAmong(entriesOf(copy)).some(({ fate, left }) => fate === "lost" || (fate === "meanwhile" && left === null));

/**
 * Which of `copies` (newest first) must go for the rest to fit in `limit`. Routine ones go first. Next go those that hold
 * only in-between versions of their files, so that one file, rewritten all day, cannot push out anything else. Within
 * each kind, the oldest go.
 */
export function crowdedOut(copies: readonly Copy[], limit: number): { surplus: Copy[]; bytesLeft: number } {
  const losses = copies.filter((copy) => !isRoutine(copy));
  const ends = new Set([...firstHolders(losses), ...firstHolders(losses.toReversed())]);
  const byWorth = [...new Set([...losses.filter((copy) => ends.has(copy)), ...losses, ...copies])];
  const usage = new Usage(PART_OVERHEAD);
  const surplus = byWorth.filter((copy) => !usage.add(copy, limit));
  return { surplus, bytesLeft: usage.bytes };
}

export function makeRoom(store: string): void {
  const { surplus, bytesLeft } = crowdedOut(readCopies(store), LARGEST_STORE * SHARE_LEFT_FULL);
  resetTally(store, bytesLeft);
  for (const { id, vaults } of surplus) removeCopy(store, id, vaults);
  removeUnusedContents(surplus.flatMap(({ vaults }) => vaults));
}
