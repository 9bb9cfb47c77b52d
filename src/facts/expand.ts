import { globMatches } from "../base/glob.ts";
import { basename, from, parentOf } from "../base/paths.ts";
import { hasCacheName } from "../model/caches.ts";
import type { PlacedPath } from "../model/effect.ts";
import type { Word } from "../syntax/shell/word.ts";
import { MOST_ENTRIES } from "./files/walk.ts";
import type { Listed } from "./loss.ts";
import { isFolder, type Probe } from "./probe.ts";
import { TOO_MANY_FILES } from "./unknown.ts";

const MOST_MATCHES = 20_000;

/** Up to `limit` of the paths that a glob matches, spelled as in the glob. A last name with no wildcard may be absent. */
export function expandGlob(probe: Probe, glob: string, cwd: string, limit = MOST_MATCHES): Listed {
  let isPartial = false;
  function entriesIn(folder: string, part: string) {
    const listing = probe.list(folder, MOST_ENTRIES);
    // A folder that is missing or closed to us has no matches for the shell either.
    isPartial ||= listing.isPartial && (listing.entries.length > 0 || probe.isOutOfTime());
    return listing.entries.filter(({ name }) => globMatches(part, name));
  }
  const matchesIn = (folder: string, part: string) =>
    /[*?[]/.test(part) ? entriesIn(folder, part).map(({ name }) => from(folder, name)) : [from(folder, part)];
  /** What zsh and fish take `**` for. It covers what bash does, which is `*`. */
  function foldersUnder(top: string): string[] {
    const folders = [top];
    for (const folder of folders) {
      if (folders.length > limit || (folder !== top && hasCacheName(basename(folder)))) continue;
      for (const entry of entriesIn(folder, "*")) if (entry.isDirectory()) folders.push(from(folder, entry.name));
    }
    return [...new Set([...folders, ...matchesIn(top, "*")])];
  }

  let paths = [glob.startsWith("/") ? "/" : cwd];
  for (const [place, part] of glob.split("/").entries()) {
    const isDeep = part === "**" && place < glob.split("/").length - 1;
    paths = paths.flatMap((folder) => (isDeep ? foldersUnder(folder) : matchesIn(folder, part)));
    if (paths.splice(limit).length === 0) continue;
    isPartial = true;
    probe.giveUp(TOO_MANY_FILES);
  }
  return { names: paths.sort(), isPartial };
}

/** The paths that the shell would hand over for a word, made absolute but otherwise as spelled. */
export function expand(probe: Probe, { kind, text }: Pick<Word, "kind" | "text">, cwd: string): readonly string[] {
  if (kind === "glob") return expandGlob(probe, text, cwd).names;
  return kind === "literal" ? [from(cwd, text)] : [];
}

/** The real path that a program such as `rm` acts on: a last name that is a symlink is followed only before a slash. */
export function resolveEntry(probe: Probe, path: string): string | undefined {
  const name = basename(path);
  const isWhole = /^\.{0,2}$/.test(name);
  const folder = probe.realPath(isWhole ? path : parentOf(path));
  if (!folder || !isFolder(probe, folder)) return undefined;
  const entry = isWhole ? folder : from(folder, name);
  return probe.stat(entry) && entry;
}

/** What is there of the paths that a word names, as real paths. */
export const entriesNamed = (probe: Probe, word: Pick<Word, "kind" | "text">, cwd = "/"): string[] =>
  expand(probe, word, cwd).flatMap((spelled) => resolveEntry(probe, spelled) ?? []);

/** The same for an effect's target. */
export const entriesOfTarget = (probe: Probe, { target }: { readonly target: PlacedPath }): string[] =>
  entriesNamed(probe, target.word, target.cwd);
