import { basename, from, seenFrom } from "../../base/paths.ts";
import { hasCacheName } from "../../model/caches.ts";
import { primariesOf } from "../../syntax/find-expression.ts";
import type { Listing, Word } from "../../syntax/shell/word.ts";
import { expand, resolveEntry } from "../expand.ts";
import { isFolder, type Probe } from "../probe.ts";
import { TOO_MANY_FILES } from "../unknown.ts";
import { type Candidate, passes, runExpression } from "./find-tests.ts";
import { entriesIn } from "./walk.ts";

// Works out what `find` would turn up, without running it.

interface Matches {
  readonly paths: readonly string[];
  readonly certainty: "exact" | "at-most" | "guess";
}

const MOST_VISITED = 200_000;
/** A file that fails one of these now may pass it by the time that the search gets there. */
const CHANGING = ["-size", "-atime", "-ctime", "-mtime", "-amin", "-cmin", "-mmin"];

function startsOf(probe: Probe, root: Word, cwd: string): Candidate[] {
  return expand(probe, root, cwd).flatMap((spelled) => {
    const path = resolveEntry(probe, spelled);
    const printed = root.text.startsWith("/") ? spelled : seenFrom(cwd, spelled);
    return path ? { path, printed, isFolder: isFolder(probe, path), depth: 0 } : [];
  });
}

/** The files that a search hands on, outside caches. Undefined if the line does not show enough of it. */
export function findMatches(
  probe: Probe,
  { roots, selection, isNarrowed }: Listing,
  cwd = "/",
  takesFolders = false,
): Matches | undefined {
  if (!selection || roots.some(({ kind }) => kind === "unknown")) return undefined;
  const { expression, actions } = selection;
  const primaries = primariesOf(expression);
  const has = (...names: string[]) => primaries.some(({ name }) => names.includes(name));
  const depthIn = (option: string) => Number(primaries.findLast(({ name }) => name === option)?.args[0]?.text);
  if (has("-daystart", "-files0-from")) return undefined;
  // When it works from the bottom up, nothing can be pruned.
  const prunes = !has("-delete", "-depth", "-d");
  const takesWhole = takesFolders && !actions.some(({ name }) => name === "-delete");
  const [shallowest, deepest] = [depthIn("-mindepth"), depthIn("-maxdepth")];

  const paths: string[] = [];
  let isExact = !isNarrowed;
  let [hasBlanks, mayComeToMatch] = [false, false];
  const queue = roots.flatMap((root) => startsOf(probe, root, cwd));
  for (const file of queue) {
    let [isTaken, isPruned] = [false, file.depth >= deepest];
    if (!(file.depth < shallowest)) {
      runExpression(expression, true, (primary, isSure) => {
        if (actions.includes(primary)) [isTaken, isExact] = [true, isExact && isSure];
        isPruned ||= primary.name === "-prune" && isSure && prunes;
        const result = passes(probe, primary, file);
        mayComeToMatch ||= result === false && CHANGING.includes(primary.name);
        return result;
      });
    }
    hasBlanks ||= isTaken && /\s/.test(file.printed);
    if (isTaken && (takesWhole || !file.isFolder)) paths.push(file.path);
    else if (file.isFolder && !isPruned && !hasCacheName(basename(file.path))) {
      for (const entry of entriesIn(probe, file.path))
        queue.push({ ...entry, printed: from(file.printed, basename(entry.path)), depth: file.depth + 1 });
    }
    if (queue.length > MOST_VISITED) probe.giveUp(TOO_MANY_FILES);
    if (queue.length > MOST_VISITED || probe.isOutOfTime()) break;
  }
  // Whatever reads the list may split such a name into those of other files.
  const maySplit = hasBlanks && actions.some(({ name }) => name === "-print");
  if (maySplit || (mayComeToMatch && paths.length === 0)) return { paths, certainty: "guess" };
  return { paths, certainty: isExact ? "exact" : "at-most" };
}
