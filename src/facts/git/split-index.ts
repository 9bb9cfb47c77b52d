import type { Entry } from "./index-file.ts";

/** The places below `limit` that an EWAH bitmap marks, and the bytes behind it. */
function readBitmap(data: Buffer, limit: number): [Set<number>, Buffer] {
  const end = 8 + data.readUInt32BE(4) * 8;
  const places = new Set<number>();
  let [place, literals] = [0, 0];
  for (let at = 8; at < end && place < limit; at += 8) {
    const word = data.readBigUInt64BE(at);
    // A marker stands for a run of words with all bits alike, and says how many plain words follow.
    const isMarker = literals-- === 0;
    if (isMarker) literals = Number(word >> 33n);
    const length = isMarker ? Number((word >> 1n) & 0xffffffffn) * 64 : 64;
    for (let bit = 0; bit < Math.min(length, limit - place); bit++) {
      if ((isMarker ? word : word >> BigInt(bit)) & 1n) places.add(place + bit);
    }
    place += length;
  }
  return [places, data.subarray(end + 4)];
}

/** A split index holds only changes to a shared one: first the entries that replace others, then the new ones. */
export function joinSplit(shared: readonly Entry[], own: readonly Entry[], bitmaps: Buffer): Entry[] {
  const [deleted, rest] = readBitmap(bitmaps, shared.length);
  const [replaced] = readBitmap(rest, shared.length);
  let next = 0;
  return shared
    .map((entry, place) => (replaced.has(place) ? { ...entry, ...own[next++], path: entry.path } : entry))
    .filter((_, place) => !deleted.has(place))
    .concat(own.slice(next));
}
