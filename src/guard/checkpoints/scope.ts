// Where a line's checkpoint looks.

import { expandHome, foldersUpFrom, isAtOrInside, parentOf, resolvePath } from "../../base/paths.ts";
import { type Repository, repositoryAt } from "../../facts/git/repository.ts";
import { isFolder, type Probe } from "../../facts/probe.ts";
import { BUILD_MANIFESTS } from "../../model/build-output.ts";
import type { Finding } from "../../model/finding.ts";
import { isCoreSystem, workingTree, zoneOf } from "../../model/zones.ts";
import { isComplete } from "../../programs/complete.ts";
import type { Word } from "../../syntax/shell/word.ts";
import type { Occasion } from "../types.ts";

const MANIFESTS = new Set([
  ...BUILD_MANIFESTS,
  ...["package.json", "deno.json", "Makefile", "justfile", "Taskfile.yml", "meson.build", "configure.ac"],
  ...["requirements.txt", "setup.cfg", "manage.py", "mkdocs.yml", "Package.swift", "pubspec.yaml", "DESCRIPTION"],
  ...["compose.yaml", "docker-compose.yml", ".hg", ".jj", ".svn"],
]);
const [MOST_PROJECTS, MOST_NAMED, MOST_NAMES_READ] = [4, 200, 500];

export interface Project {
  readonly root: string;
  readonly repository?: Repository | undefined;
}

/** What one mirror covers: a whole project, or else the `named` paths of lines that are typed in `root`. */
export interface Area extends Project {
  readonly named?: readonly string[];
}

/** Not a home, system or shared temp folder, and no folder that holds the home folder. */
export const mayBeProject = (folder: string, home = "/"): boolean =>
  workingTree(folder, home) !== undefined && !isAtOrInside(home, folder);

/** The repository around a real path; else the nearest folder with a project's manifest. */
export function projectAround(probe: Probe, path: string, home: string | undefined): Project | undefined {
  const folders = [...foldersUpFrom(path)].filter((folder) => mayBeProject(folder, home));
  for (const root of folders) {
    const repository = repositoryAt(probe, root);
    if (repository) return { root, repository };
  }
  const hasManifest = (folder: string) =>
    probe.list(folder, MOST_NAMES_READ).entries.some(({ name }) => MANIFESTS.has(name));
  const root = folders.find((folder) => isFolder(probe, folder) && hasManifest(folder));
  return root ? { root } : undefined;
}

/** What a word may name: itself, the value of `--out=DIR`, or the folder that a pattern starts from. */
function pathsIn({ kind, text }: Word): string[] {
  if (kind === "unknown" || text === "") return [];
  if (kind === "glob") return [text.replace(/[^/]*[*?[].*/s, "") || "."];
  return text.includes("=") ? [text, text.slice(text.indexOf("=") + 1) || text] : [text];
}

function namedPaths({ analysis }: Occasion, findings: readonly Finding[]): string[] {
  const opaque = analysis.invocations.filter((each) => each.machine === "local" && !isComplete(each));
  const named = opaque.flatMap(({ args, assignments, cwd }) =>
    [...args.slice(0, MOST_NAMED), ...assignments.values()]
      .flatMap(pathsIn)
      .flatMap((text) => resolvePath(expandHome(text, analysis.home), cwd) ?? []),
  );
  return [...new Set([...findings.flatMap(({ mayTake }) => mayTake ?? []), ...named])].slice(0, MOST_NAMED);
}

/** The projects that the line runs in or names a part of, and what else it names. */
export function areasOf(occasion: Occasion, findings: readonly Finding[], probe: Probe): Area[] {
  const { cwd, home, invocations } = occasion.analysis;
  const real = (paths: readonly (string | undefined)[]) =>
    [...new Set(paths)].flatMap((path) => (path && probe.stat(path) && probe.realPath(path)) || []);
  const folders = real([cwd, ...invocations.map((each) => (each.machine === "local" ? each.cwd : undefined))]);
  const { audience, seat } = occasion.caller;
  const [workspace] = audience === "agent" ? real([seat?.workspace ?? cwd]) : [];
  const projects = new Map<string, Project>();

  /** False if the path lies in no project. */
  function addProjectOf(path: string): boolean {
    const isInWorkspace = workspace && mayBeProject(workspace, home) && isAtOrInside(path, workspace);
    const project = projectAround(probe, path, home) ?? (isInWorkspace ? { root: workspace } : undefined);
    if (!project || (projects.size === MOST_PROJECTS && !projects.has(project.root))) return false;
    projects.set(project.root, project);
    return true;
  }
  function isWorthKeeping(path: string): boolean {
    const zone = zoneOf(path, { home: home ?? "/", tree: undefined });
    if (zone === "temp" || isCoreSystem(path)) return false;
    return isFolder(probe, path) ? mayBeProject(path, home) : parentOf(path) !== "/";
  }
  for (const folder of folders.slice(0, MOST_NAMED)) addProjectOf(folder);
  const named = real(namedPaths(occasion, findings)).filter((path) => !addProjectOf(path) && isWorthKeeping(path));
  return [...projects.values(), ...(named.length > 0 ? [{ root: folders[0] ?? cwd, named }] : [])];
}
