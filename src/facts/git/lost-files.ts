import { from, normalise } from "../../base/paths.ts";
import type { Word } from "../../syntax/shell/word.ts";
import { countFiles } from "../count-files.ts";
import { followsSaveOfNew, stillUnsaved } from "../earlier.ts";
import { expand } from "../expand.ts";
import { amount, type Loss, lossOf, shownFrom } from "../loss.ts";
import { inTime } from "../probe.ts";
import { findEdits, type Scope } from "./edits.ts";
import type { Site } from "./site.ts";

/** Pathspecs as git gets them: the shell fills in a glob, or leaves it to git if nothing matches. */
const pathspecs = ({ probe, cwd }: Site, words: readonly Word[]) =>
  inTime(probe, words, (word) => {
    const matches = word.kind === "glob" ? expand(probe, word, cwd) : [];
    return matches.length > 0 ? matches : [word.text];
  });

/** The files and folders that pathspecs name. Git is asked only about patterns. */
function pathsOf(site: Site, words: readonly Word[]): string[] {
  const specs = pathspecs(site, words);
  const hasPattern = specs.some((spec) => /^:|[*?[\\]/.test(spec));
  const paths = hasPattern
    ? site.probe
        .git(site.cwd, ["ls-files", "-z", "--", ...specs])
        ?.split("\0")
        .slice(0, -1)
    : specs;
  return paths?.map((path) => normalise(from(site.cwd, path))) ?? [];
}

/** The edits that a command discards, in the paths that `words` name or else in the whole working tree. */
export function lostEdits(site: Site, kinds: Omit<Scope, "paths">, words?: readonly Word[]): Loss[] {
  const { probe, repository, earlier, call } = site;
  if (words?.some(({ kind }) => kind === "unknown")) return [];
  const paths = words ? pathsOf(site, words) : [repository.root];
  const submodules = call.flags.has("recurse-submodules") || call.subcommand[0]?.text === "rm";
  const files = findEdits(probe, repository, { ...stillUnsaved(kinds, earlier), paths, submodules });
  if (files.unknown && files.names.length === 0) {
    const claim = `Discards any edits, unchecked as ${files.unknown.why}`;
    return [{ claim, names: [], replacesReason: true }];
  }
  const claim = `Discards your edits to ${amount(files, "file")}`;
  return lossOf(shownFrom(probe, site.cwd, files), claim, { replacesReason: true, paths: files.names });
}

/** Git quotes a name that has odd characters as C does, which is nearly as JSON does. */
function unquoted(name: string): string {
  if (!name.startsWith('"')) return name;
  const asJson = (sequence: string, code: string) => {
    const value = { a: 7, v: 11 }[code] ?? Number.parseInt(code, 8);
    return Number.isNaN(value) ? sequence : `\\u${value.toString(16).padStart(4, "0")}`;
  };
  return JSON.parse(name.replace(/\\([0-7]{3}|.)/g, asJson));
}

/** The files that `git clean` deletes, by its own dry run. */
export function lostUntracked(site: Site): Loss[] {
  const { probe, cwd, earlier, call } = site;
  const { flags, operands } = call;
  const excluded = flags.values("exclude");
  if ([...operands, ...excluded].some(({ kind }) => kind === "unknown")) return [];
  // What git ignores is not saved along with the other new files.
  const areSaved = followsSaveOfNew(earlier);
  if (areSaved && !flags.has("x", "X")) return [];
  const letters = ["d", "x", "X"].filter((letter) => flags.has(letter));
  const forces = flags.all.filter(({ names }) => names.includes("force"));
  // Only a second -f lets it into nested repositories.
  const isForcedTwice = forces.length > 1 || /^-\w*f\w*f/.test(forces[0]?.word.text ?? "");
  const output = probe.git(cwd, [
    "clean",
    "--dry-run",
    ...letters.map((letter) => (areSaved && letter === "x" ? "-X" : `-${letter}`)),
    ...(isForcedTwice ? ["-ff"] : []),
    ...excluded.map(({ text }) => `--exclude=${text}`),
    "--",
    ...pathspecs(site, operands),
  ]);
  const removed = (output ?? "").split("\n").filter((line) => line.startsWith("Would remove "));
  const paths = removed.map((line) => normalise(from(cwd, unquoted(line.slice("Would remove ".length)))));
  const files = countFiles(probe, paths);
  const claim = `Deletes ${amount(files, "untracked file", "more than")}`;
  return lossOf(shownFrom(probe, cwd, files), claim, { replacesReason: true, paths });
}
