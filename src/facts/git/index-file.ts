import { type Probe, textOf } from "../probe.ts";
import type { Repository } from "./repository.ts";
import { joinSplit } from "./split-index.ts";

// The layout is that of git's gitformat-index(5). The file is read here because `git status` would run the
// repository's filters, and because starting git takes longer than all the rest of a verdict.

export interface Entry {
  /** From the repository's root. */
  readonly path: string;
  /** The file that holds its fixed fields, and where they start. */
  readonly data: Buffer;
  readonly offset: number;
}

export interface Index {
  readonly entries: readonly Entry[];
  readonly hash: "sha1" | "sha256";
  readonly writtenMs: number;
  /** The id of the tree that a commit would get, unless something was staged since git last worked it out. */
  readonly tree: string | undefined;
  fieldsOf(entry: Entry): Fields;
}

export interface Fields {
  readonly mtimeMs: number;
  readonly size: number;
  id(): string;
  readonly isFile: boolean;
  readonly isSubmodule: boolean;
  readonly isConflicted: boolean;
  /** Left out of a sparse checkout. */
  readonly isSkipped: boolean;
}

const MAX_BYTES = 16 * 2 ** 20;
const [HEADER_BYTES, STAT_BYTES] = [12, 40];
const [EXTENDED, STAGE, SKIP_WORKTREE] = [0x4000, 0x3000, 0x4000];

function readFields({ data, offset }: Entry, idBytes: number): Fields {
  const idEnd = offset + STAT_BYTES + idBytes;
  const flags = data.readUInt16BE(idEnd);
  return {
    mtimeMs: data.readUInt32BE(offset + 8) * 1e3 + data.readUInt32BE(offset + 12) / 1e6,
    isFile: data.readUInt32BE(offset + 24) >> 12 === 0o10,
    isSubmodule: data.readUInt32BE(offset + 24) >> 12 === 0o16,
    size: data.readUInt32BE(offset + 36),
    id: () => data.toString("hex", offset + STAT_BYTES, idEnd),
    isConflicted: (flags & STAGE) !== 0,
    isSkipped: (flags & EXTENDED) !== 0 && (data.readUInt16BE(idEnd + 2) & SKIP_WORKTREE) !== 0,
  };
}

function readEntries(probe: Probe, data: Buffer, idBytes: number) {
  const [version, count] = [data.readUInt32BE(4), data.readUInt32BE(8)];
  const entries: Entry[] = [];
  let offset = HEADER_BYTES;
  // Cutting up one string is far quicker than decoding each name.
  const text = data.toString("latin1");
  let name = "";
  while (entries.length < count) {
    if (entries.length % 1024 === 0 && probe.isOutOfTime()) return undefined;
    let start = offset + STAT_BYTES + idBytes;
    start += data.readUInt16BE(start) & EXTENDED ? 4 : 2;
    // Version 4 says how many bytes to cut from the previous name, and gives only the new ending.
    let cut = -1;
    for (let more = version === 4; more; more = data.readUInt8(start++) > 127) {
      cut = (cut + 1) * 128 + (data.readUInt8(start) & 127);
    }
    const end = text.indexOf("\0", start);
    if (end < 0) return undefined;
    name = (version === 4 ? name.slice(0, name.length - cut) : "") + text.slice(start, end);
    entries.push({ path: /[\x80-\xff]/.test(name) ? Buffer.from(name, "latin1").toString() : name, data, offset });
    offset = version === 4 ? end + 1 : offset + ((end - offset + 8) & ~7);
  }
  return { entries, extensions: readExtensions(data.subarray(offset, -idBytes)) };
}

function readExtensions(data: Buffer): Map<string, Buffer> {
  const extensions = new Map<string, Buffer>();
  for (let rest = data; rest.length > 0 && extensions.size < 16 && rest[0] !== 0; ) {
    const end = 8 + rest.readUInt32BE(4);
    extensions.set(rest.toString("latin1", 0, 4), rest.subarray(8, end));
    rest = rest.subarray(end);
  }
  return extensions;
}

/** Spares parsing a large index for a path that is not tracked. Version 4 and a split index do not spell names out. */
const mayHold = (data: Buffer, paths: readonly string[]) =>
  paths.length > 8 || data.readUInt32BE(4) === 4 || [...paths, "link\0\0"].some((text) => data.includes(text));

function readFile(probe: Probe, path: string, idBytes: number, paths: readonly string[]) {
  const data = (probe.stat(path)?.size ?? 0) <= MAX_BYTES ? probe.read(path, MAX_BYTES) : undefined;
  const isWanted = data?.toString("latin1", 0, 4) === "DIRC" && mayHold(data, paths);
  return isWanted ? readEntries(probe, data, idBytes) : undefined;
}

/** Undefined for an index that is absent, damaged, too big, or plainly without any of `paths`. */
export function readIndex(
  probe: Probe,
  { gitFolder, commonFolder }: Repository,
  paths: readonly string[],
): Index | undefined {
  const isSha256 = /objectformat ?= ?sha256/i.test(textOf(probe, `${commonFolder}/config`));
  const idBytes = isSha256 ? 32 : 20;
  try {
    const own = readFile(probe, `${gitFolder}/index`, idBytes, paths);
    if (!own) return undefined;
    const [link, trees] = [own.extensions.get("link"), own.extensions.get("TREE")];
    const shared =
      link && readFile(probe, `${gitFolder}/sharedindex.${link.toString("hex", 0, idBytes)}`, idBytes, [""]);
    const idStart = /^\0\d+ \d+\n/.exec(trees?.toString("latin1", 0, 32) ?? "")?.[0].length;
    return {
      entries: shared ? joinSplit(shared.entries, own.entries, link.subarray(idBytes)) : own.entries,
      hash: isSha256 ? "sha256" : "sha1",
      writtenMs: probe.stat(`${gitFolder}/index`)?.mtimeMs ?? 0,
      tree: idStart ? trees?.toString("hex", idStart, idStart + idBytes) : undefined,
      fieldsOf: (entry) => readFields(entry, idBytes),
    };
  } catch {
    return undefined;
  }
}
