import type { Delete, Permissions } from "../effects/effect.ts";
import { globMatches } from "../policy/wildcard.ts";
import { basename, type Word } from "../shell/word.ts";
import { from, parentOf } from "./paths.ts";
import type { Probe } from "./probe.ts";

const MAX_MATCHES = 2500;

/** The paths that the shell would hand over for a word, made absolute but otherwise as spelled. */
export function expand(probe: Probe, { kind, text }: Pick<Word, "kind" | "text">, cwd: string): string[] {
  if (kind !== "glob") return kind === "literal" ? [from(cwd, text)] : [];
  let paths = [text.startsWith("/") ? "/" : cwd];
  for (const part of text.split("/")) {
    const namesIn = (folder: string) =>
      /[*?[]/.test(part)
        ? probe.list(folder, MAX_MATCHES).entries.flatMap(({ name }) => (globMatches(part, name) ? [name] : []))
        : [part];
    paths = paths.flatMap((folder) => namesIn(folder).map((name) => from(folder, name))).slice(0, MAX_MATCHES);
  }
  return paths.sort();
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
