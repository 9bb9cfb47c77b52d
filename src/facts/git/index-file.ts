import { type Probe, textOf } from "../probe.ts";
import type { Repository } from "./repository.ts";

// The layout is that of git's gitformat-index(5). The file is read here because `git status` would run the
// repository's filters, and because starting git takes longer than all the rest of a verdict.

export interface Entry {
  /** From the repository's root. */
  readonly path: string;
  /** Where its fixed fields start in the file. */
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
  readonly id: string;
  readonly isFile: boolean;
  readonly isConflicted: boolean;
  /** Left out of a sparse checkout. */
  readonly isSkipped: boolean;
}

const MAX_BYTES = 16 * 2 ** 20;
const [HEADER_BYTES, STAT_BYTES] = [12, 40];
const [EXTENDED, STAGE, SKIP_WORKTREE] = [0x4000, 0x3000, 0x4000];

function readFields(data: Buffer, offset: number, idBytes: number): Fields {
  const idEnd = offset + STAT_BYTES + idBytes;
  const flags = data.readUInt16BE(idEnd);
  return {
    mtimeMs: data.readUInt32BE(offset + 8) * 1e3 + data.readUInt32BE(offset + 12) / 1e6,
    isFile: data.readUInt32BE(offset + 24) >> 12 === 0o10,
    size: data.readUInt32BE(offset + 36),
    id: data.toString("hex", offset + STAT_BYTES, idEnd),
    isConflicted: (flags & STAGE) !== 0,
    isSkipped: (flags & EXTENDED) !== 0 && (data.readUInt16BE(idEnd + 2) & SKIP_WORKTREE) !== 0,
  };
}

function readEntries(probe: Probe, data: Buffer, idBytes: number) {
  const [version, count] = [data.readUInt32BE(4), data.readUInt32BE(8)];
  const entries: Entry[] = [];
  let offset = HEADER_BYTES;
  let name = data.subarray(0, 0);
  while (entries.length < count) {
    if (entries.length % 1024 === 0 && probe.isOutOfTime()) return undefined;
    let start = offset + STAT_BYTES + idBytes;
    start += data.readUInt16BE(start) & EXTENDED ? 4 : 2;
    // Version 4 says how many bytes to cut from the previous name, and gives only the new ending.
    let cut = -1;
    for (let more = version === 4; more; more = data.readUInt8(start++) > 127) {
      cut = (cut + 1) * 128 + (data.readUInt8(start) & 127);
    }
    const end = data.indexOf(0, start);
    if (end < 0) return undefined;
    if (version === 4) name = Buffer.concat([name.subarray(0, name.length - cut), data.subarray(start, end)]);
    entries.push({ path: version === 4 ? name.toString() : data.toString("utf8", start, end), offset });
    offset = version === 4 ? end + 1 : offset + ((end - offset + 8) & ~7);
  }
  return { entries, end: offset };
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

/** Spares parsing a large index for a path that is not tracked. Version 4 does not spell names out. */
const mayHold = (data: Buffer, paths: readonly string[]) =>
  paths.length > 8 || data.readUInt32BE(4) === 4 || paths.some((path) => data.includes(path));

/** Undefined for an index that is absent, damaged, too big, split over two files, or plainly without any of `paths`. */
export function readIndex(
  probe: Probe,
  { gitFolder, commonFolder }: Repository,
  paths: readonly string[],
): Index | undefined {
  const stats = probe.stat(`${gitFolder}/index`);
  const data = stats && stats.size <= MAX_BYTES ? probe.read(`${gitFolder}/index`, MAX_BYTES) : undefined;
  if (!stats || data?.toString("latin1", 0, 4) !== "DIRC") return undefined;
  const isSha256 = /objectformat ?= ?sha256/i.test(textOf(probe, `${commonFolder}/config`));
  const idBytes = isSha256 ? 32 : 20;
  try {
    const body = mayHold(data, paths) ? readEntries(probe, data, idBytes) : undefined;
    const extensions = body && readExtensions(data.subarray(body.end, -idBytes));
    if (!body || !extensions || extensions.has("link")) return undefined;
    const trees = extensions.get("TREE");
    const idStart = /^\0\d+ \d+\n/.exec(trees?.toString("latin1", 0, 32) ?? "")?.[0].length;
    return {
      entries: body.entries,
      hash: isSha256 ? "sha256" : "sha1",
      writtenMs: stats.mtimeMs,
      tree: idStart ? trees?.toString("hex", idStart, idStart + idBytes) : undefined,
      fieldsOf: (entry) => readFields(data, entry.offset, idBytes),
    };
  } catch {
    return undefined;
  }
}
