// Finds the files of an area that exist nowhere else.

import { attempt } from "../../base/attempt.ts";
import { groupBy } from "../../base/group-by.ts";
import { basename, from, namesOf, parentOf, seenFrom } from "../../base/paths.ts";
import { type Repository, repositoryAt } from "../../facts/git/repository.ts";
import { isFolder, textOf } from "../../facts/probe.ts";
import { isBuildName, isBuiltName, isDocumentName, isSureBuildName } from "../../model/build-output.ts";
import { hasCacheName } from "../../model/caches.ts";
import { INDEX, partnersOf } from "../copies/store/databases.ts";
import { lookAt, type Seen } from "../copies/store/entry.ts";
import { statePath } from "../state/files.ts";
import { type GitAccess, type Standing, submodulesOf, type Unsaved, unsavedIn } from "./git.ts";
import type { Area } from "./scope.ts";

const [MOST_LOOKED_AT, MOST_IN_ONE_FOLDER, MOST_REPOSITORIES] = [5000, 2500, 8];
/** A person's files lie near the top of a build folder. */
const [BUILD_DEPTH, MOST_IN_BUILD] = [2, 100];
const CROWD = 500;
const UNLISTED = "it has too many files to list";
const OTHER_TOOLS = [".git", ".hg", ".jj", ".svn"];

export interface Found extends Seen {
  readonly standing: Standing;
  /** Its name or place says that a tool made it, but that is not sure enough to leave it out. */
  readonly isOutput?: boolean | undefined;
  /** It is one of hundreds in a folder, and must not crowd out the few files elsewhere. */
  readonly isCrowded?: boolean | undefined;
  /** Why it cannot be kept. For a folder, why its files are not all listed. */
  readonly obstacle?: string | undefined;
}

/** A path that has yet to be looked at. */
interface Lead extends Unsaved {
  readonly root: string;
  readonly device: number | undefined;
}

/** How sure the folders above a path make it that a build wrote it, and how deep in such a folder it lies. */
function buildAround({ path, root, standing, isFolder }: Lead): { isSure: boolean; depth: number } | undefined {
  if (standing === "edited") return undefined;
  const folders = namesOf(seenFrom(root, isFolder ? path : parentOf(path)).replace(/^\/.*/s, ""));
  const at = folders.findIndex((name) => isBuildName(name, standing === "ignored"));
  if (at < 0) return undefined;
  return { isSure: standing === "ignored" && isSureBuildName(folders[at] as string), depth: folders.length - at };
}

/** Undefined for a file that a tool would make again. */
function sorted(lead: Lead, { stats }: Seen): Found | undefined {
  const { path, standing } = lead;
  const [name, build] = [basename(path), buildAround(lead)];
  const isProgram = !name.includes(".") && (stats.mode & 0o100) !== 0;
  const isBuilt = name.includes(".") ? isBuiltName(name) : isProgram;
  if (name.endsWith(INDEX) || (build?.isSure && isBuilt)) return undefined;
  // People write scripts, styles and pages by hand too.
  const mayBeSource = /\.(?:.?js|css|html)$/.test(name);
  if (!build)
    return { path, stats, standing, isOutput: (standing === "ignored" && isBuilt && !mayBeSource) || undefined };
  const isOwn = build.isSure ? build.depth === 1 && isDocumentName(name) : !isBuilt;
  return { path, stats, standing, isOutput: !isOwn || undefined };
}

class Search {
  readonly found = new Map<string, Found>();
  private readonly access: GitAccess;
  private readonly groups: { top: Lead; leads: Lead[]; seen: number; files: string[] }[] = [];
  private repositories = 0;
  private mounts: string | undefined;

  constructor(access: GitAccess) {
    this.access = access;
  }

  /** The files of one folder, and each folder, form a group. */
  add(unsaved: readonly Unsaved[], root: string): void {
    const device = this.access.probe.stat(root)?.dev;
    const leads = unsaved.map((each) => ({ ...each, root, device }));
    for (const [path, group] of groupBy(leads, (each) => (each.isFolder ? each.path : parentOf(each.path)))) {
      this.groups.push({ top: { ...group[0], path }, leads: group, seen: 0, files: [] });
    }
  }

  /** False if git gave no answer. */
  addRepository(repository: Repository): boolean {
    const unsaved = this.repositories++ < MOST_REPOSITORIES ? unsavedIn(this.access, repository) : undefined;
    if (!unsaved) return false;
    const { probe } = this.access;
    const submodules = submodulesOf(probe, repository).filter((path) => repositoryAt(probe, path));
    const folders = submodules.map((path) => ({ path, standing: "edited", isFolder: true }) as const);
    this.add([...unsaved, ...folders], repository.root);
    this.leaveOut({ path: from(repository.root, ".git"), standing: "edited" }, "git's own files are not copied");
    return true;
  }

  leaveOut({ path, standing }: Pick<Lead, "path" | "standing">, obstacle: string): void {
    const stats = attempt(() => lookAt(path));
    if (stats) this.found.set(path, { path, stats, standing, obstacle });
  }

  /** Even a look at a stalled network mount would never return. */
  private isMountPoint(path: string): boolean {
    this.mounts ??= textOf(this.access.probe, "/proc/self/mounts");
    return this.mounts.includes(` ${path.replaceAll(" ", "\\040")} `);
  }

  private inside(lead: Lead): Lead[] {
    const { probe, places } = this.access;
    const { path, root, device } = lead;
    const build = buildAround(lead);
    if (path === statePath(places) || (build?.isSure && build.depth > BUILD_DEPTH)) return [];
    if (path !== root && (this.isMountPoint(path) || probe.stat(path)?.dev !== device)) return [];
    const { entries, isPartial } = probe.list(path, build?.isSure ? MOST_IN_BUILD : MOST_IN_ONE_FOLDER);
    const has = (wanted: string) => entries.some(({ name }) => name === wanted);
    if (has("CACHEDIR.TAG") || has("pyvenv.cfg")) return [];
    const repository = has(".git") && path !== root && repositoryAt(probe, path);
    if (repository && !this.addRepository(repository)) this.leaveOut(lead, "git did not list it");
    if (repository) return [];
    if (isPartial && !build?.isSure) this.leaveOut(lead, UNLISTED);
    return entries
      .filter(({ name }) => !OTHER_TOOLS.includes(name))
      .map((entry) => ({ ...lead, path: from(path, entry.name), isFolder: entry.isDirectory() }));
  }

  private visit(lead: Lead, group: Search["groups"][number]): void {
    const { path, root, standing } = lead;
    if (standing !== "edited" && path !== root && hasCacheName(seenFrom(root, path))) return;
    if (lead.isFolder) {
      if (group.leads.length < MOST_LOOKED_AT) group.leads.push(...this.inside(lead));
      return;
    }
    const stats = attempt(() => lookAt(path));
    const found = (stats?.isFile() || stats?.isSymbolicLink()) && sorted(lead, { path, stats });
    if (!found) return;
    this.found.set(path, found);
    group.files.push(path);
    if (!/-(?:wal|journal)$/.test(path)) return;
    for (const partner of partnersOf(path)) this.found.set(partner.path, { ...found, ...partner });
  }

  /** The groups take turns, so that a folder of a million files cannot keep a small one from being listed. */
  run(): Found[] {
    const mostOf = ({ top }: Search["groups"][number]) =>
      buildAround(top)?.isSure ? MOST_IN_BUILD : MOST_IN_ONE_FOLDER;
    const limits = new Map(this.groups.map((group) => [group, mostOf(group)]));
    let left = MOST_LOOKED_AT;
    for (let open = this.groups; open.length > 0 && left > 0 && !this.access.probe.isOutOfTime(); ) {
      const known = this.groups.length;
      for (const group of open.slice(0, left)) this.visit(group.leads[group.seen++] as Lead, group);
      left -= open.length;
      open = [...new Set([...open, ...this.groups.slice(known)])].filter(
        (group) => group.seen < Math.min(group.leads.length, limits.get(group) ?? MOST_IN_ONE_FOLDER),
      );
    }
    for (const { top, leads, seen, files } of this.groups) {
      if (seen < leads.length && !buildAround(top)?.isSure) this.leaveOut(top, UNLISTED);
      // The files were found from the top down. Those near the top are no crowd, unless their own folder is one.
      const isCrowded = (siblings: readonly string[], at: number) => siblings.length > CROWD || at > CROWD;
      const byFolder = groupBy(files, parentOf);
      for (const path of files.filter((each, at) => isCrowded(byFolder.get(parentOf(each)) ?? [], at))) {
        this.found.set(path, { ...(this.found.get(path) as Found), isCrowded: true });
      }
    }
    return [...this.found.values()];
  }
}

/** Undefined if git took too long. `marked` are tracked files that git does not report on. */
export function listArea(access: GitAccess, area: Area, marked: readonly string[] = []): Found[] | undefined {
  const { root, repository, named } = area;
  const { probe } = access;
  const search = new Search(access);
  const whole = (path: string) => ({ path, standing: "untracked", isFolder: isFolder(probe, path) }) as const;
  if (named) for (const top of named.map(whole)) search.add([top], top.isFolder ? top.path : parentOf(top.path));
  else if (repository && search.addRepository(repository)) {
    search.add(
      marked.map((path) => ({ path, standing: "edited", isFolder: false })),
      root,
    );
  } else if (probe.isOutOfTime()) return undefined;
  else {
    // With no word from git, every file may be the only one.
    const { entries } = probe.list(root, MOST_IN_ONE_FOLDER);
    const names = entries.map(({ name }) => name).filter((name) => !OTHER_TOOLS.includes(name));
    search.add(
      names.map((name) => whole(from(root, name))),
      root,
    );
  }
  return search.run();
}
