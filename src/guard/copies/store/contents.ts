import {
  chmodSync,
  closeSync,
  constants,
  copyFileSync,
  existsSync,
  linkSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { onDisk } from "../../../base/os/file-names.ts";
import { listFolder, statIfPresent } from "../../../base/os/files.ts";
import { sha256 } from "../../../base/os/sha256.ts";
import { contentsFolder } from "./layout.ts";

const CHUNK_BYTES = 2 ** 20;
let buffer: Buffer | undefined;

/** Each chunk is good only until the next is read. Opening never follows a link, or waits on a pipe. */
export function* chunksOf(path: string): Generator<Buffer> {
  buffer ??= Buffer.allocUnsafeSlow(CHUNK_BYTES);
  const descriptor = openSync(onDisk(path), constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    for (let length = readSync(descriptor, buffer); length > 0; length = readSync(descriptor, buffer)) {
      yield buffer.subarray(0, length);
    }
  } finally {
    closeSync(descriptor);
  }
}

/** The SHA-256 of the SHA-256 sums of its mebibytes, so that a large file is never held in memory. */
export function hashOf(path: string): string {
  const sums = Array.from(chunksOf(path), (chunk) => sha256(chunk));
  return sha256(sums.join(""));
}

/** A clone where the filesystem has them. Never a hard link, which would share the original's later writes. */
export function copyContent(from: string, to: string): void {
  copyFileSync(onDisk(from), onDisk(to), constants.COPYFILE_FICLONE | constants.COPYFILE_EXCL);
}

/** False if the content has just been swept away, or the filesystem has no hard links. */
function tryToLink(existing: string, path: string): boolean {
  try {
    linkSync(existing, path);
    return true;
  } catch {
    return false;
  }
}

/** Puts a file's content into `part`, named by its hash. `isNew` is false if it takes no more room. */
export function storeContent(path: string, part: string, contents: string): { hash: string; isNew: boolean } {
  const draft = `${part}/draft`;
  // The copy is what gets hashed, so that no write to the original can put content under a wrong name.
  copyContent(path, draft);
  chmodSync(draft, 0o600);
  const hash = hashOf(draft);
  const [kept, shared] = [`${part}/${hash}`, `${contents}/${hash}`];
  // A power cut may have left the earlier content short.
  const isShared = statIfPresent(shared)?.size === statSync(draft).size;
  if (isShared && (existsSync(kept) || tryToLink(shared, kept))) {
    rmSync(draft);
    return { hash, isNew: false };
  }
  renameSync(draft, kept);
  tryToLink(kept, shared);
  return { hash, isNew: true };
}

/** A content with no other link is in no copy any more. */
export function removeUnusedContents(vaults: readonly string[]): void {
  for (const contents of [...new Set(vaults)].map(contentsFolder)) {
    for (const path of listFolder(contents).map((name) => `${contents}/${name}`)) {
      if (statIfPresent(path)?.nlink === 1) rmSync(path, { force: true });
    }
  }
}
