import { filesAmong } from "../store/entry.ts";
import { type Copy, entriesOf } from "../store/records.ts";
import { PART_OVERHEAD } from "../store/tally.ts";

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

/**
 * Which of `copies` (newest first) must go for the rest to fit in `limit`. Those that hold only in-between versions of
 * their files go first, so that one file, rewritten all day, cannot push out anything else. Then the oldest go.
 */
export function crowdedOut(copies: readonly Copy[], limit: number): { surplus: Copy[]; bytesLeft: number } {
  const ends = new Set([...firstHolders(copies), ...firstHolders(copies.toReversed())]);
  const byWorth = [...copies.filter((copy) => ends.has(copy)), ...copies.filter((copy) => !ends.has(copy))];
  const usage = new Usage(PART_OVERHEAD);
  const surplus = byWorth.filter((copy) => !usage.add(copy, limit));
  return { surplus, bytesLeft: usage.bytes };
}
