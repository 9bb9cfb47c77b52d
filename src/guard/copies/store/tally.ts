// Adding up the store on every copy would be slow, and a number in a file would need a lock. So each copy appends to
// one file, a byte for every 4 KiB, and the store is measured only when that file says that it may be full.

import { appendFileSync, truncateSync } from "node:fs";
import { statIfPresent } from "../../../base/os/files.ts";
import { PRIVATE_FILE } from "../../state/files.ts";
import { LARGEST_STORE } from "../limits.ts";
import { tallyFile } from "./layout.ts";

const BYTES_PER_MARK = 4096;

/** What a part counts for beside its contents. This also bounds the number of copies. */
export const PART_OVERHEAD = 64 * 1024;

const marksFor = (bytes: number) => Math.ceil(bytes / BYTES_PER_MARK);

export function addToTally(store: string, bytes: number): void {
  appendFileSync(tallyFile(store), new Uint8Array(marksFor(bytes + PART_OVERHEAD)), PRIVATE_FILE);
}

export const resetTally = (store: string, bytes: number): void => truncateSync(tallyFile(store), marksFor(bytes));

export const mayBeFull = (store: string): boolean =>
  (statIfPresent(tallyFile(store))?.size ?? 0) > marksFor(LARGEST_STORE);
