import { isInside } from "../shell/paths.ts";

/** Joins without tidying, so that the kernel still decides what `link/..` means. */
export function from(folder: string, path: string): string {
  if (path.startsWith("/")) return path;
  return folder.endsWith("/") ? folder + path : `${folder}/${path}`;
}

export const parentOf = (path: string): string => path.slice(0, path.lastIndexOf("/")) || "/";

export const isAtOrInside = (path: string, folder: string): boolean => path === folder || isInside(path, folder);

/** A path as short as it can be written from `folder` without `..`. */
export const seenFrom = (folder: string, path: string): string =>
  isInside(path, folder) ? path.slice(from(folder, "").length) : path;

export function* foldersUpFrom(path: string): Generator<string> {
  for (let folder = path; folder !== "/"; folder = parentOf(folder)) yield folder;
  yield "/";
}
