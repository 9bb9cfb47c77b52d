import { globMatches } from "../base/glob.ts";
import { from, parentOf } from "../base/paths.ts";
import type { Delete, Permissions } from "../model/effect.ts";
import { basename, type Word } from "../syntax/shell/word.ts";
import type { Listed } from "./loss.ts";
import type { Probe } from "./probe.ts";

const MAX_MATCHES = 2500;

/** Up to `limit` of the paths that a glob matches, spelled as in the glob. */
export function expandGlob(probe: Probe, glob: string, cwd: string, limit: number): Listed {
  let paths = [glob.startsWith("/") ? "/" : cwd];
  let isPartial = false;
  function namesIn(folder: string, part: string): string[] {
    if (!/[*?[]/.test(part)) return [part];
    const listing = probe.list(folder, limit);
    // A folder that is missing or closed to us has no matches for the shell either.
    isPartial ||= listing.isPartial && (listing.entries.length > 0 || probe.isOutOfTime());
    return listing.entries.flatMap(({ name }) => (globMatches(part, name) ? [name] : []));
  }
  for (const part of glob.split("/")) {
    paths = paths.flatMap((folder) => namesIn(folder, part).map((name) => from(folder, name)));
    isPartial ||= paths.splice(limit).length > 0;
  }
  return { names: paths.sort(), isPartial };
}

/** The paths that the shell would hand over for a word, made absolute but otherwise as spelled. */
export function expand(probe: Probe, { kind, text }: Pick<Word, "kind" | "text">, cwd: string): readonly string[] {
  if (kind === "glob") return expandGlob(probe, text, cwd, MAX_MATCHES).names;
  return kind === "literal" ? [from(cwd, text)] : [];
}

/** The real path that a program such as `rm` acts on: a last name that is a symlink is followed only before a slash. */
function resolveEntry(probe: Probe, path: string): string | undefined {
  const name = basename(path);
  if (/^\.{0,2}$/.test(name)) return probe.realPath(path);
  const folder = probe.realPath(parentOf(path));
  return folder && from(folder, name);
}

/** What is there of an effect's target, as real paths. */
export const entriesOf = (probe: Probe, { target, invocation }: Delete | Permissions): string[] =>
  expand(probe, target.word, invocation.cwd ?? "/").flatMap((spelled) => {
    const path = resolveEntry(probe, spelled);
    return path && probe.stat(path) ? [path] : [];
  });
