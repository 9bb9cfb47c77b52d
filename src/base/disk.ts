import { resolvePath } from "./paths.ts";

/** What the engine may see of the disk, to read the scripts and settings behind a line. Paths are absolute. */
export interface DiskView {
  /** Follows links. Undefined if nothing is there, or if that cannot be told. */
  kindOf(path: string): "file" | "folder" | "other" | undefined;
  /** The start of a text file, in whole lines, with Unix line ends and no byte order mark. */
  read(path: string): string | undefined;
  /** The names in a folder, or none if it cannot be read. */
  readonly list?: (folder: string) => string[];
  /** Loading a YAML parser takes time, so it is only there for a line that is known to need it. */
  readonly parseYaml?: (text: string) => unknown;
}

/** A test of whether a path, as typed in `cwd`, leads anywhere. */
export const existsFrom = (cwd: string | undefined, disk: DiskView | undefined) => (typed: string) => {
  const path = resolvePath(typed, cwd || undefined);
  return path !== undefined && disk?.kindOf(path) !== undefined;
};
