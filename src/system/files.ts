import {
  closeSync,
  fchmodSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";

export const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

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

/** Replaces a file, making its folders. A reader, or a crash, finds the old content or the new, never a part. */
export function writeAtomically(path: string, content: string | Uint8Array, mode = 0o644): void {
  const draft = `${path}.${process.pid}.draft`;
  mkdirSync(path.slice(0, path.lastIndexOf("/") + 1) || ".", { recursive: true });
  const descriptor = openSync(draft, "w", mode);
  try {
    fchmodSync(descriptor, mode);
    writeFileSync(descriptor, content);
    fsyncSync(descriptor);
    renameSync(draft, path);
  } finally {
    closeSync(descriptor);
    rmSync(draft, { force: true });
  }
}

/** Removes what a killed `writeAtomically` left beside `path`. */
export function removeDrafts(path: string): void {
  const folder = path.slice(0, path.lastIndexOf("/"));
  for (const file of listFolder(folder).map((name) => `${folder}/${name}`)) {
    if (file.startsWith(path) && /^\.\d+\.draft$/.test(file.slice(path.length))) rmSync(file, { force: true });
  }
}

/** Empty if the folder has been deleted. */
export function currentFolder(): string {
  try {
    return process.cwd();
  } catch {
    return "";
  }
}
