// Finds the files of an area that exist nowhere else.

import { attempt } from "../../base/attempt.ts";
import { groupBy } from "../../base/group-by.ts";
import { from, parentOf, seenFrom } from "../../base/paths.ts";
import { isMarked } from "../../facts/files/only-copies.ts";
import { type Repository, repositoryAt } from "../../facts/git/repository.ts";
import { isFolder, textOf } from "../../facts/probe.ts";
import { hasCacheName } from "../../model/caches.ts";
import { databaseOf, partnersOf } from "../copies/store/databases.ts";
import { lookAt, type Seen } from "../copies/store/entry.ts";
import { statePath } from "../state/files.ts";
import { type GitAccess, type Standing, submodulesOf, type Unsaved, unsavedIn } from "./git.ts";
import { buildAround, kindOf } from "./kinds.ts";
import type { Area } from "./scope.ts";

const [MOST_LOOKED_AT, MOST_IN_ONE_FOLDER, MOST_REPOSITORIES] = [5000, 2500, 8];
/** A person's files lie near the top of a build folder. */
const [BUILD_DEPTH, MOST_IN_BUILD] = [2, 100];
const CROWD = 500;
/** Past so many names in all, only a small branch opens more folders. */
const [MOST_QUEUED, SMALL_BRANCH] = [20_000, 100];
const UNLISTED = "it has too many files to list";
const HISTORIES = [".git", ".hg", ".jj", ".svn"];

export interface Found extends Seen {
  readonly standing: Standing;
  /** See `kindOf`. */
  readonly isOutput?: boolean | undefined;
  /** It is one of hundreds in a folder, and must not crowd out the few files elsewhere. */
  readonly isCrowded?: boolean | undefined;
  /** Why it cannot be kept. For a folder, why its files are not all listed. */
  readonly obstacle?: string | undefined;
}

/** An unsaved folder with all that is in it, or the unsaved files of a tracked folder. It is walked from the top down. */
interface Branch {
  readonly top: Unsaved;
  /** Of its project. */
  readonly root: string;
  readonly isBuild: boolean;
  readonly queue: Unsaved[];
  visited: number;
  readonly files: Found[];
}

const hasMore = ({ visited, queue, isBuild }: Branch) =>
  visited < Math.min(queue.length, isBuild ? MOST_IN_BUILD : MOST_IN_ONE_FOLDER);

function withCrowdsMarked(files: readonly Found[]): Found[] {
  const byFolder = groupBy(files, ({ path }) => parentOf(path));
  const isCrowded = ({ path }: Found, at: number) => at > CROWD || (byFolder.get(parentOf(path))?.length ?? 0) > CROWD;
  return files.map((file, at) => (isCrowded(file, at) ? { ...file, isCrowded: true } : file));
}

class Search {
  private readonly access: GitAccess;
  private readonly branches: Branch[] = [];
  private readonly leftOut: Found[] = [];
  private repositories = 0;
  private queued = 0;
  private mounts: string | undefined;

  constructor(access: GitAccess) {
    this.access = access;
  }

  add(unsaved: readonly Unsaved[], root: string): void {
    for (const [path, queue] of groupBy(unsaved, (each) => (each.isFolder ? each.path : parentOf(each.path)))) {
      const top = { ...queue[0], path, isFolder: true };
      this.branches.push({ top, root, isBuild: buildAround(top, root)?.isSure === true, queue, visited: 0, files: [] });
    }
  }

  /** False if git gave no answer. */
  addRepository(repository: Repository): boolean {
    const unsaved = this.repositories++ < MOST_REPOSITORIES ? unsavedIn(this.access, repository) : undefined;
    if (!unsaved) return false;
    const { probe } = this.access;
    const submodules = submodulesOf(probe, repository).filter((path) => repositoryAt(probe, path));
    const asFolders = submodules.map((path): Unsaved => ({ path, standing: "edited", isFolder: true }));
    this.add([...unsaved, ...asFolders], repository.root);
    this.leaveOut({ path: from(repository.root, ".git"), standing: "edited" }, "git's own files are not copied");
    return true;
  }

  /** What lies in a folder, unless that is another filesystem, a cache, or a repository that can list its own. */
  inside(folder: Unsaved, root: string): Unsaved[] {
    const { probe, places } = this.access;
    const { path, standing } = folder;
    const build = buildAround(folder, root);
    if (path === statePath(places) || (build?.isSure && build.depth > BUILD_DEPTH)) return [];
    if (path !== root && this.isMounted(path, root)) return [];
    const { entries, isPartial } = probe.list(path, build?.isSure ? MOST_IN_BUILD : MOST_IN_ONE_FOLDER);
    const has = (wanted: string) => entries.some(({ name }) => name === wanted);
    if ((has("CACHEDIR.TAG") || has("pyvenv.cfg")) && isMarked(probe, path)) return [];
    const repository = path !== root && has(".git") && repositoryAt(probe, path);
    if (repository) {
      if (!this.addRepository(repository)) this.leaveOut(folder, "git did not list it");
      return [];
    }
    if (isPartial && !build?.isSure) this.leaveOut(folder, UNLISTED);
    return entries
      .filter(({ name }) => !HISTORIES.includes(name))
      .map((entry) => ({ path: from(path, entry.name), standing, isFolder: entry.isDirectory() }));
  }

  /** The branches take turns, so that a folder of a million files cannot keep a small one from being listed. */
  run(): Found[] {
    let open: Branch[] = [];
    for (let joined = 0, left = MOST_LOOKED_AT; left > 0 && !this.access.probe.isOutOfTime(); left -= open.length) {
      open = [...open, ...this.branches.slice(joined)].filter(hasMore).slice(0, left);
      joined = this.branches.length;
      if (open.length === 0) break;
      for (const branch of open) this.visit(branch.queue[branch.visited++] as Unsaved, branch);
    }
    for (const { top, queue, visited, isBuild } of this.branches) {
      if (visited < queue.length && !isBuild) this.leaveOut(top, UNLISTED);
    }
    const all = [...this.branches.flatMap(({ files }) => withCrowdsMarked(files)), ...this.leftOut];
    return [...new Map(all.map((each) => [each.path, each])).values()];
  }

  private visit(next: Unsaved, { top, root, isBuild, queue, files }: Branch): void {
    const { path, standing } = next;
    if (standing !== "edited" && path !== root && hasCacheName(seenFrom(root, path))) return;
    if (next.isFolder) {
      const hasRoom = queue.length < (this.queued < MOST_QUEUED ? MOST_LOOKED_AT : SMALL_BRANCH);
      const inside = hasRoom ? this.inside(next, root) : [];
      if (!hasRoom && !isBuild) this.leaveOut(top, UNLISTED);
      this.queued += inside.length;
      queue.push(...inside);
      return;
    }
    const stats = attempt(() => lookAt(path));
    const kind = stats?.isFile() || stats?.isSymbolicLink() ? kindOf(next, stats, root) : "remade";
    if (!stats || kind === "remade") return;
    // Git may have the database, which is of no use without this journal.
    const together = [{ path, stats }, ...(databaseOf(path) === path ? [] : partnersOf(path))];
    for (const seen of together) files.push({ ...seen, standing, isOutput: kind === "output" || undefined });
  }

  private leaveOut({ path, standing }: Pick<Unsaved, "path" | "standing">, obstacle: string): void {
    const stats = attempt(() => lookAt(path));
    if (stats?.isDirectory()) this.leftOut.push({ path, stats, standing, obstacle });
  }

  /** The list of mounts comes first, as even a look at a stalled network mount would never return. */
  private isMounted(path: string, root: string): boolean {
    const { probe } = this.access;
    this.mounts ??= textOf(probe, "/proc/self/mounts");
    return (
      this.mounts.includes(` ${path.replaceAll(" ", "\\040")} `) || probe.stat(path)?.dev !== probe.stat(root)?.dev
    );
  }
}

/** Undefined if git took too long. `marked` are tracked files that git does not report on. */
export function listArea(access: GitAccess, area: Area, marked: readonly string[] = []): Found[] | undefined {
  const { root, repository, named } = area;
  const search = new Search(access);
  // With no word from git, every file may be the only one.
  const whole = (path: string): Unsaved => ({ path, standing: "untracked", isFolder: isFolder(access.probe, path) });
  const edited = marked.map((path): Unsaved => ({ path, standing: "edited", isFolder: false }));

  if (named) for (const top of named.map(whole)) search.add([top], top.isFolder ? top.path : parentOf(top.path));
  else if (repository && search.addRepository(repository)) search.add(edited, root);
  else if (access.probe.isOutOfTime()) return undefined;
  else search.add(search.inside(whole(root), root), root);
  return search.run();
}
