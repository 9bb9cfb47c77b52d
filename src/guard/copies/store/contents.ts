import {
  chmodSync,
  closeSync,
  constants,
  copyFileSync,
  linkSync,
  openSync,
  readlinkSync,
  readSync,
  renameSync,
  rmSync,
  type Stats,
  writeFileSync,
} from "node:fs";
import { attempt } from "../../../base/attempt.ts";
import { remembered } from "../../../base/memory.ts";
import { nameFromBytes, onDisk } from "../../../base/os/file-names.ts";
import { listFolder } from "../../../base/os/files.ts";
import { sha256 } from "../../../base/os/sha256.ts";
import { holdsSecret, isSecretOnDisk } from "../../../facts/secrets/on-disk.ts";
import { PRIVATE_FILE } from "../../state/files.ts";
import { MOST_BYTES } from "../limits.ts";
import { type Entry, lookAt, type Seen, stampOf } from "./entry.ts";
import { contentsFolder } from "./layout.ts";

const CHUNK_BYTES = 2 ** 20;
let buffer: Buffer | undefined;

/** Each chunk is good only until the next is read. Opening never follows a link, or waits on a pipe. */
function* chunksOf(path: string): Generator<Buffer> {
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

/** A file's first mebibyte, good until the next read. */
export function startOf(path: string): Buffer {
  const [chunk = Buffer.alloc(0)] = chunksOf(path);
  return chunk;
}

/** The SHA-256 of the SHA-256 sums of its mebibytes, so that a large file is never held in memory. */
const hashOfChunks = (chunks: Iterable<Buffer>) => sha256(Array.from(chunks, (chunk) => sha256(chunk)).join(""));

export const hashOf = (path: string): string => hashOfChunks(chunksOf(path));

/** Gives a way to hash files, which stops at what one copy may hold: a data set's shards all have one size. */
export function boundedHasher(): (path: string) => string | undefined {
  let bytes = 0;
  return remembered((path: string) =>
    attempt(() => {
      bytes += lookAt(path)?.size ?? 0;
      return bytes <= MOST_BYTES ? hashOf(path) : undefined;
    }),
  );
}

export const targetOf = (link: string): string => nameFromBytes(readlinkSync(onDisk(link), "buffer"));

/** Whether what lies at `path` has the entry's content. */
export function holds(path: string, stats: Stats, entry: Entry): boolean {
  if (entry.kind === "folder") return stats.isDirectory();
  if (entry.stamp === stampOf(stats)) return true;
  if (entry.kind === "link") return stats.isSymbolicLink() && targetOf(path) === entry.target;
  return stats.isFile() && stats.size === entry.size && attempt(() => hashOf(path)) === entry.hash;
}

/** A power cut or a failing disk may have spoilt what was kept. */
export const isSound = (folder: string, hash: string): boolean =>
  lookAt(`${folder}/${hash}`)?.isFile() === true && attempt(() => hashOf(`${folder}/${hash}`)) === hash;

/** A clone where the filesystem has them. Never a hard link, which would share the original's later writes. */
export function copyContent(from: string, to: string): void {
  copyFileSync(onDisk(from), onDisk(to), constants.COPYFILE_FICLONE | constants.COPYFILE_EXCL);
}

/** Gives one of the store's own files a second name, which takes no room where the filesystem has hard links. */
export function linkOwn(existing: string, path: string): void {
  rmSync(path, { force: true });
  if (attempt(() => linkSync(existing, path) ?? true) === undefined) copyContent(existing, path);
}

function storeLarge({ path, stats, isNoSecret }: Seen, folder: string): string | undefined {
  if (!isNoSecret && isSecretOnDisk(path, stats.size)) return undefined;
  const draft = `${folder}/draft`;
  rmSync(draft, { force: true });
  copyContent(path, draft);
  chmodSync(draft, PRIVATE_FILE.mode);
  // The copy is what gets hashed, so that no write to the original can put content under a wrong name.
  const hash = hashOf(draft);
  renameSync(draft, `${folder}/${hash}`);
  return hash;
}

/** Puts a file's content into `folder`, named by its hash. Undefined for a secret, of which nothing is written. */
export function storeContent(seen: Seen, folder: string): string | undefined {
  if (seen.stats.size > CHUNK_BYTES) return storeLarge(seen, folder);
  const content = Buffer.from(startOf(seen.path));
  if (!seen.isNoSecret && holdsSecret(seen.path, content)) return undefined;
  const hash = hashOfChunks(content.length > 0 ? [content] : []);
  if (!isSound(folder, hash)) writeFileSync(`${folder}/${hash}`, content, PRIVATE_FILE);
  return hash;
}

/** Lets a part share a content with the vault's other parts. False if it is the first to hold it. */
export function shareContent(vault: string, part: string, hash: string): boolean {
  const [kept, shared, draft] = [`${part}/${hash}`, `${contentsFolder(vault)}/${hash}`, `${part}/draft`];
  // What is shared with a mirror must not seem to be in use here once its copy has gone.
  if (lookAt(kept)?.nlink !== 1) return false;
  const isThere = isSound(contentsFolder(vault), hash);
  // A sweep may take the shared content at any moment, and some filesystems have no hard links.
  attempt(() => {
    if (!isThere) rmSync(shared, { force: true });
    if (!isThere) return linkSync(kept, shared);
    linkSync(shared, draft);
    renameSync(draft, kept);
  });
  return isThere;
}

/** Removes the contents in a folder that none of the entries has. */
export function keepContentsOf(entries: readonly object[], folder: string): void {
  const needed = new Set(entries.map((entry) => "hash" in entry && entry.hash));
  for (const name of listFolder(folder)) {
    if (/^(?:\w{64}|draft)$/.test(name) && !needed.has(name)) rmSync(`${folder}/${name}`, { force: true });
  }
}

/** A content with no other link is in no copy any more. */
export function removeUnusedContents(vaults: readonly string[], hashes?: readonly string[]): void {
  for (const contents of [...new Set(vaults)].map(contentsFolder)) {
    for (const path of (hashes ?? listFolder(contents)).map((name) => `${contents}/${name}`)) {
      if (lookAt(path)?.nlink === 1) rmSync(path, { force: true });
    }
  }
}
