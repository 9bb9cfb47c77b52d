import { startsWithHole } from "./markers.ts";

// Paths as text. `node:path` would do most of this, but takes too long to load on every line.

const LONGEST_PATH = 4096;

export const basename = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

export const parentOf = (path: string): string => path.slice(0, path.lastIndexOf("/")) || "/";

export const namesOf = (path: string): string[] => path.split("/").filter(Boolean);

export function* foldersUpFrom(path: string): Generator<string> {
  for (let folder = path; folder !== "/"; folder = parentOf(folder)) yield folder;
  yield "/";
}

export const isInside = (path: string, folder: string): boolean =>
  folder === "/" ? path !== "/" : path.startsWith(`${folder}/`);

export const isAtOrInside = (path: string, folder: string): boolean => path === folder || isInside(path, folder);

/** Whether a path is one of `paths`, or inside one. */
export const liesIn = (paths: ReadonlySet<string>, path: string): boolean =>
  paths.size > 0 && [...foldersUpFrom(path)].some((folder) => paths.has(folder));

/** Joins without tidying, so that the kernel still decides what `link/..` means. */
export function from(folder: string, path: string): string {
  if (path.startsWith("/")) return path;
  return folder.endsWith("/") ? folder + path : `${folder}/${path}`;
}

/** A path as short as it can be written from `folder` without `..`. */
export const seenFrom = (folder: string, path: string): string =>
  isInside(path, folder) ? path.slice(from(folder, "").length) : path;

/** Removes `.`, `..` and doubled slashes by text alone.  */
export function normalise(path: string): string {
  const isAbsolute = path.startsWith("/");
  const kept: string[] = [];
  for (const segment of path.split("/")) {
    if (segment === "" || segment === ".") continue;
    if (segment !== "..") kept.push(segment);
    else if (kept.length > 0 && kept.at(-1) !== "..") kept.pop();
    else if (!isAbsolute) kept.push(segment);
  }
  return isAbsolute ? `/${kept.join("/")}` : kept.join("/") || ".";
}

/** The absolute form of a marked path, if its start is known. */
export function resolvePath(path: string, cwd: string | undefined): string | undefined {
  if (path.startsWith("/")) return normalise(path);
  const isKnown = cwd !== undefined && cwd.length <= LONGEST_PATH && !startsWithHole(path);
  return isKnown ? normalise(`${cwd}/${path}`) : undefined;
}

/** A key that is equal for two spellings of one file. */
export const fileKey = (path: string, cwd: string | undefined): string => resolvePath(path, cwd) ?? normalise(path);

/** Where a user's home folder usually is. With no name to go by, `~` must still be a home folder. */
export const homeOf = (user = "USER"): string => (user === "root" ? "/root" : `/home/${user}`);

export const expandHome = (path: string, home: string | undefined): string =>
  home === undefined ? path : path.replace(/^~(?=\/|$)/, () => home);

/** bash opens a network connection for such a path. */
export const isSocket = (path: string): boolean => /^\/dev\/(?:tcp|udp)\//.test(path);
