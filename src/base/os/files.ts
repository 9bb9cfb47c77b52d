import { lstatSync, readdirSync, readFileSync, rmSync, type Stats, statSync } from "node:fs";
import { attempt, rethrowFault } from "../attempt.ts";
import { parentOf } from "../paths.ts";

export const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

/** Unlike `!existsSync`, false for a path that may not be looked at. */
export function isSurelyAbsent(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) === undefined;
  } catch (error) {
    rethrowFault(error);
    return errorCode(error) === "ENOTDIR";
  }
}

/** Follows symlinks. Undefined if nothing is there. */
export function statIfPresent(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (errorCode(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

/** A file's UTF-8 text without its byte order mark, or undefined if it is absent. Throws if it cannot be read. */
export function readText(path: string): string | undefined {
  const stats = statIfPresent(path);
  if (!stats) return undefined;
  // Reading a link to a device or a pipe would never end.
  if (!stats.isFile()) throw new Error(`${path} is not a regular file`);
  return new TextDecoder().decode(readFileSync(path));
}

/** The sorted names in a folder, or none if it is absent. */
export const listFolder = (path: string): string[] =>
  statIfPresent(path)?.isDirectory() ? readdirSync(path).sort() : [];

/** Removes what a killed `writeAtomically` left beside `path`. */
export function removeDrafts(path: string): void {
  const folder = parentOf(path);
  for (const file of listFolder(folder).map((name) => `${folder}/${name}`)) {
    if (file.startsWith(path) && /^\.\d+\.draft$/.test(file.slice(path.length))) rmSync(file, { force: true });
  }
}

/** Empty if the folder has been deleted. */
export const currentFolder = (): string => attempt(() => process.cwd()) ?? "";
