import type { Listed } from "../loss.ts";
import { from, isWithin, seenFrom } from "../paths.ts";
import type { Probe } from "../probe.ts";
import { digest } from "../runtime.ts";
import { type Entry, type Index, readIndex } from "./index-file.ts";
import { looseHeadTree, type Repository } from "./repository.ts";

/** Which edits a command throws away. */
export interface Scope {
  /** Absolute paths of files and folders. */
  readonly paths: readonly string[];
  readonly unstaged: boolean;
  readonly staged: boolean;
}

const MAX_HASHED_BYTES = 2 * 2 ** 20;

const asBlob = (content: Buffer) => Buffer.concat([Buffer.from(`blob ${content.length}\0`), content]);

const withUnixLineEnds = (content: Buffer) =>
  Buffer.from(content.toString("latin1").replaceAll("\r\n", "\n"), "latin1");

/** As git decides it: by size and time, and by content where those leave doubt. A file that is gone has nothing to lose. */
function isEdited(probe: Probe, file: string, entry: Entry, index: Index): boolean {
  const known = index.fieldsOf(entry);
  const stats = known.isFile && !known.isSkipped ? probe.stat(file) : undefined;
  if (!stats?.isFile()) return false;
  const isSameSize = stats.size % 2 ** 32 === known.size;
  // Git records a size of 0 when it does not trust the time.
  if (known.isConflicted || (!isSameSize && known.size > 0)) return true;
  if (isSameSize && Math.abs(stats.mtimeMs - known.mtimeMs) < 0.01 && stats.mtimeMs < index.writtenMs) return false;
  const content = stats.size <= MAX_HASHED_BYTES ? probe.read(file, stats.size) : undefined;
  if (!content) return false;
  const differs = (bytes: Buffer) => digest(index.hash, asBlob(bytes)) !== known.id;
  return differs(content) && differs(withUnixLineEnds(content));
}

function stagedPaths(probe: Probe, repository: Repository, index: Index): string[] {
  if (index.tree && index.tree === looseHeadTree(probe, repository)) return [];
  const options = ["--cached", "--name-only", "-z", "--diff-filter=AM", "--ignore-submodules"];
  const since = (tree: string) => probe.git(repository.root, ["diff-index", ...options, tree, "--"]);
  // Before the first commit there is no HEAD, and all that is staged differs from the empty tree.
  const output = since("HEAD") ?? since(digest(index.hash, Buffer.from("tree 0\0")));
  return output?.split("\0").slice(0, -1) ?? [];
}

function isCovered(path: string, covering: ReadonlySet<string>): boolean {
  for (let end = path.length; end > 0; end = path.lastIndexOf("/", end - 1)) {
    if (covering.has(path.slice(0, end))) return true;
  }
  return covering.has("");
}

/** Tracked files whose content is in no commit, as absolute paths. */
export function findEdits(probe: Probe, repository: Repository, scope: Scope): Listed {
  const { root } = repository;
  const covering = new Set(scope.paths.map((path) => (isWithin(path, root) ? "" : seenFrom(root, path))));
  const index = readIndex(probe, repository, [...covering]);
  const entries = index?.entries.filter(({ path }) => isCovered(path, covering)) ?? [];
  if (!index || entries.length === 0) return { names: [], isPartial: false };
  const edited = new Set<string>();
  for (const entry of scope.unstaged ? entries : []) {
    if (probe.isOutOfTime()) break;
    if (isEdited(probe, from(root, entry.path), entry, index)) edited.add(entry.path);
  }
  for (const path of scope.staged ? stagedPaths(probe, repository, index) : []) {
    if (isCovered(path, covering)) edited.add(path);
  }
  return { names: [...edited].sort().map((path) => from(root, path)), isPartial: probe.isOutOfTime() };
}
