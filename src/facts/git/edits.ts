import { from, isAtOrInside, isInside, seenFrom } from "../../base/paths.ts";
import type { Listed } from "../loss.ts";
import type { Probe } from "../probe.ts";
import { digest } from "../runtime.ts";
import { type Entry, type Index, readIndex } from "./index-file.ts";
import { looseHeadTree, type Repository, repositoryAt } from "./repository.ts";

/** Which edits a command throws away. */
export interface Scope {
  /** Absolute paths of files and folders. */
  readonly paths: readonly string[];
  readonly unstaged: boolean;
  readonly staged: boolean;
  /** Also the unstaged edits in submodules. */
  readonly submodules?: boolean;
}

export interface Edits extends Listed {
  /** How many tracked files the paths hold, if that is too many to check in time. */
  readonly tooMany?: number;
}

const MAX_HASHED_BYTES = 2 * 2 ** 20;
// So many files take a few milliseconds. Only beyond that is it the size of a repository that uses up the time.
const FEW_FILES = 1000;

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
  const differs = (bytes: Buffer) => digest(index.hash, asBlob(bytes)) !== known.id();
  return differs(content) && differs(withUnixLineEnds(content));
}

function stagedPaths(probe: Probe, repository: Repository, index: Index): string[] {
  if (index.tree && index.tree === looseHeadTree(probe, repository)) return [];
  const options = ["--cached", "--name-only", "-z", "--diff-filter=AMT", "--ignore-submodules"];
  const since = (tree: string) => probe.git(repository.root, ["diff-index", ...options, tree, "--"]);
  // Before the first commit there is no HEAD, and all that is staged differs from the empty tree.
  const output = since("HEAD") ?? since(digest(index.hash, Buffer.from("tree 0\0")));
  return output?.split("\0").slice(0, -1) ?? [];
}

function isCovered(path: string, covering: ReadonlySet<string>): boolean {
  if (covering.has("")) return true;
  for (let end = path.length; end > 0; end = path.lastIndexOf("/", end - 1)) {
    if (covering.has(path.slice(0, end))) return true;
  }
  return false;
}

/** People work in a few folders at a time, and most ways of saving a file change its folder's time. */
function likeliestFirst(probe: Probe, root: string, entries: readonly Entry[]): Entry[] {
  const folders = new Map<string, Entry[]>();
  for (const entry of entries) {
    const folder = entry.path.slice(0, entry.path.lastIndexOf("/") + 1);
    if (!folders.get(folder)?.push(entry)) folders.set(folder, [entry]);
  }
  return [...folders]
    .map(([folder, inside]) => ({ inside, changed: probe.stat(from(root, folder))?.mtimeMs ?? 0 }))
    .sort((a, b) => b.changed - a.changed)
    .flatMap(({ inside }) => inside);
}

function inSubmodules(probe: Probe, { root }: Repository, index: Index, entries: readonly Entry[]): string[] {
  if (!probe.stat(from(root, ".gitmodules"))) return [];
  return entries.flatMap((entry) => {
    const inner = index.fieldsOf(entry).isSubmodule && repositoryAt(probe, from(root, entry.path));
    if (!inner || !isInside(probe.realPath(inner.root) ?? "", root)) return [];
    const scope = { paths: [inner.root], unstaged: true, staged: false, submodules: true };
    return findEdits(probe, inner, scope).names.map((name) => seenFrom(root, name));
  });
}

/** Tracked files whose content is in no commit, as absolute paths. */
export function findEdits(probe: Probe, repository: Repository, scope: Scope): Edits {
  const { root } = repository;
  const covering = new Set(scope.paths.map((path) => (isAtOrInside(root, path) ? "" : seenFrom(root, path))));
  const index = readIndex(probe, repository, [...covering]);
  const entries = index?.entries.filter(({ path }) => isCovered(path, covering)) ?? [];
  if (!index || entries.length === 0) return { names: [], isPartial: false };

  const areMany = scope.unstaged && entries.length > FEW_FILES;
  const queue = areMany ? likeliestFirst(probe, root, entries) : entries;
  const unstaged = (some: readonly Entry[]) =>
    (scope.unstaged ? some : [])
      .filter((entry) => !probe.isOutOfTime() && isEdited(probe, from(root, entry.path), entry, index))
      .map(({ path }) => path);
  const edited = new Set([
    ...unstaged(queue.slice(0, FEW_FILES)),
    ...(scope.staged ? stagedPaths(probe, repository, index) : []).filter((path) => isCovered(path, covering)),
    ...(scope.unstaged && scope.submodules ? inSubmodules(probe, repository, index, entries) : []),
    ...unstaged(queue.slice(FEW_FILES)),
  ]);
  const isPartial = probe.isOutOfTime();
  const names = [...edited].sort().map((path) => from(root, path));
  return { names, isPartial, tooMany: isPartial && areMany ? entries.length : undefined };
}
