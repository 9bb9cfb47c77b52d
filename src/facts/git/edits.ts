import type { Listed } from "../loss.ts";
import { from, isWithin, seenFrom } from "../paths.ts";
import type { Probe } from "../probe.ts";
import { type Entry, type Index, readIndex } from "./index-file.ts";
import { looseHeadTree, type Repository } from "./repository.ts";

/** Which edits a command throws away. */
export interface Scope {
  /** Takes a path from the repository's root. */
  readonly covers: (path: string) => boolean;
  readonly unstaged: boolean;
  readonly staged: boolean;
}

const MAX_HASHED_BYTES = 2 * 2 ** 20;

async function blobId(content: Buffer, hash: Index["hash"]): Promise<string> {
  const blob = Buffer.concat([Buffer.from(`blob ${content.length}\0`), content]);
  return Buffer.from(await crypto.subtle.digest(hash, blob)).toString("hex");
}

const withUnixLineEnds = (content: Buffer) =>
  Buffer.from(content.toString("latin1").replaceAll("\r\n", "\n"), "latin1");

/** As git decides it: by size and time, and by content where those leave doubt. A file that is gone has nothing to lose. */
function isEdited(probe: Probe, file: string, entry: Entry, index: Index): boolean | Promise<boolean> {
  const known = index.fieldsOf(entry);
  const stats = known.isFile && !known.isSkipped ? probe.stat(file) : undefined;
  if (!stats?.isFile()) return false;
  const isSameSize = stats.size % 2 ** 32 === known.size;
  // Git records a size of 0 when it does not trust the time.
  if (known.isConflicted || (!isSameSize && known.size > 0)) return true;
  if (isSameSize && Math.abs(stats.mtimeMs - known.mtimeMs) < 0.01 && stats.mtimeMs < index.writtenMs) return false;
  const content = stats.size <= MAX_HASHED_BYTES ? probe.read(file, stats.size) : undefined;
  if (!content) return false;
  const differs = async (bytes: Buffer) => (await blobId(bytes, index.hash)) !== known.id;
  return differs(content).then((raw) => raw && (!content.includes("\r\n") || differs(withUnixLineEnds(content))));
}

async function stagedPaths(probe: Probe, repository: Repository, index: Index): Promise<string[]> {
  if (index.tree && index.tree === (await looseHeadTree(probe, repository))) return [];
  const options = ["--cached", "--name-only", "-z", "--diff-filter=AM", "--ignore-submodules"];
  const output = probe.git(repository.root, ["diff-index", ...options, "HEAD", "--"]);
  return output?.split("\0").slice(0, -1) ?? [];
}

/** Tracked files whose content is in no commit, as absolute paths. */
export async function findEdits(probe: Probe, repository: Repository, scope: Scope): Promise<Listed> {
  const index = readIndex(probe, repository);
  const entries = index?.entries.filter(({ path }) => scope.covers(path)) ?? [];
  if (!index || entries.length === 0) return { names: [], isPartial: false };
  const edited = new Set<string>();
  for (const entry of scope.unstaged ? entries : []) {
    if (probe.isOutOfTime()) break;
    const answer = isEdited(probe, from(repository.root, entry.path), entry, index);
    if (answer && (await answer)) edited.add(entry.path);
  }
  const staged = scope.staged ? await stagedPaths(probe, repository, index) : [];
  for (const path of staged.filter(scope.covers)) edited.add(path);
  return { names: [...edited].sort().map((path) => from(repository.root, path)), isPartial: probe.isOutOfTime() };
}

/** A `Scope.covers` for everything at or under some absolute paths. */
export function coveredBy(root: string, paths: readonly string[]): Scope["covers"] {
  if (paths.some((path) => isWithin(path, root))) return () => true;
  const inside = new Set(paths.map((path) => seenFrom(root, path)));
  return (path) => {
    for (let end = path.length; end > 0; end = path.lastIndexOf("/", end - 1)) {
      if (inside.has(path.slice(0, end))) return true;
    }
    return false;
  };
}
