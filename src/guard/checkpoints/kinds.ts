// Whether a file that git lacks is a person's work or a tool's, going by its name and place.

import type { Stats } from "node:fs";
import { basename, namesOf, seenFrom } from "../../base/paths.ts";
import { isBuildName, isBuiltName, isDocumentName, isSureBuildName } from "../../model/build-output.ts";
import { INDEX } from "../copies/store/databases.ts";
import type { Unsaved } from "./git.ts";

/** People write scripts, styles and pages by hand too. */
const MAY_BE_SOURCE = /\.(?:.?js|css|html)$/;

/** A file with no ending is a build's only if it is a program. */
const mayBeBuilt = (name: string, { mode }: Stats) => (name.includes(".") ? isBuiltName(name) : (mode & 0o100) !== 0);

export const isOnlyBuilt = (name: string, stats: Stats): boolean =>
  mayBeBuilt(name, stats) && !MAY_BE_SOURCE.test(name);

interface Build {
  /** Git ignores the folder, and its name means nothing else. */
  readonly isSure: boolean;
  /** 1 for the build folder itself, and for the files directly in it. */
  readonly depth: number;
}

/** The outermost build folder at or above a path in the project at `root`. */
export function buildAround({ path, standing, isFolder }: Unsaved, root: string): Build | undefined {
  if (standing === "edited" || path === root) return undefined;
  const names = namesOf(seenFrom(root, path));
  const folders = isFolder ? names : names.slice(0, -1);
  const isIgnored = standing === "ignored";
  const at = folders.findIndex((name) => isBuildName(name, isIgnored));
  if (at < 0) return undefined;
  return { isSure: isIgnored && isSureBuildName(folders[at] as string), depth: folders.length - at };
}

/** `remade` needs no copy. `output` is probably a tool's too, so it is kept but its loss is not told. */
export function kindOf(file: Unsaved, stats: Stats, root: string): "work" | "output" | "remade" {
  const name = basename(file.path);
  if (name.endsWith(INDEX)) return "remade";
  const isBuilt = mayBeBuilt(name, stats);
  const build = buildAround(file, root);
  if (!build) return file.standing === "ignored" && isOnlyBuilt(name, stats) ? "output" : "work";
  if (!build.isSure) return isBuilt ? "output" : "work";
  if (isBuilt) return "remade";
  return build.depth === 1 && isDocumentName(name) ? "work" : "output";
}
