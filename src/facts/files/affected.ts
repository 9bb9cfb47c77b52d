import { matchesPattern } from "../../base/glob.ts";
import { MARKERS } from "../../base/markers.ts";
import { basename } from "../../base/paths.ts";
import type { PlacedPath } from "../../model/effect.ts";
import type { Word } from "../../syntax/shell/word.ts";
import { entriesNamed } from "../expand.ts";
import { isFolder, type Probe } from "../probe.ts";
import { findMatches, type Matches } from "./find.ts";

/** What is there now of the paths that a change acts on. */
export interface Affected extends Matches {
  /** They are taken by a folder, a glob or a search, and not each by its name. */
  readonly isWholesale: boolean;
  /** Each is replaced by a newer file of the same name. */
  readonly isUpdate?: boolean;
  /** The files that are moved onto them. Unless these are copied too, an undo would leave them with no name. */
  readonly moved?: readonly string[];
}

export const NONE: Affected = { paths: [], certainty: "exact", isWholesale: false };

export const guessed = (paths: readonly string[]): Affected => ({ paths, certainty: "guess", isWholesale: true });

/** bash's `!(a|b)` and zsh's `*(.)`. */
const EXTENDED = /[!@+*?]\([^/]*\)|\([^/]*\)$/g;

/** `build/!(a|b)`, with nothing in it to be expanded or unquoted first. */
const ALL_BUT = /^([^()]*\/)?!\(([^()/$`'"{]+)\)$/;

/** What a word names. An unknown value, or a pattern beyond the plain ones, is taken for any name. */
function affectedByWord(probe: Probe, word: Word, cwd: string | undefined): Affected {
  const [, folder, kept] = (word.kind === "glob" && ALL_BUT.exec(word.text)) || [];
  if (kept) {
    const isKept = (path: string) => kept.split("|").some((pattern) => matchesPattern(pattern, basename(path)));
    const paths = entriesNamed(probe, { kind: "glob", text: `${folder ?? ""}*` }, cwd).filter((path) => !isKept(path));
    return { paths, certainty: "exact", isWholesale: true };
  }
  const matching = (glob: string) => entriesNamed(probe, { kind: "glob", text: glob.replace(/\*+/g, "*") }, cwd);
  if (word.kind === "unknown") {
    const widened = word.marked.replace(MARKERS, "*");
    // With an unknown start, it could lie in any folder.
    return guessed(widened.startsWith("*") ? [] : matching(widened));
  }
  const plain = word.text.replace(EXTENDED, "*");
  if (word.kind === "glob" && plain !== word.text) return guessed(matching(plain));
  const paths = entriesNamed(probe, word, cwd);
  return {
    paths,
    certainty: "exact",
    isWholesale: word.kind === "glob" || paths.some((path) => isFolder(probe, path)),
  };
}

/** What a path on the line names, or its search finds. `takesFolders` if the command takes a folder with its content. */
export function affectedByTarget(probe: Probe, { word, cwd, search }: PlacedPath, takesFolders: boolean): Affected {
  if (search) {
    const found = findMatches(probe, search, cwd, takesFolders);
    return found
      ? { ...found, isWholesale: true }
      : guessed(search.roots.flatMap((root) => affectedByWord(probe, root, cwd).paths));
  }
  const affected = affectedByWord(probe, word, cwd);
  return takesFolders ? affected : { ...affected, paths: affected.paths.filter((path) => !isFolder(probe, path)) };
}
