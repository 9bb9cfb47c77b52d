import { isUnder, matchesPattern } from "../../base/glob.ts";
import { basename, from, seenFrom } from "../../base/paths.ts";
import { hasCacheName } from "../../model/caches.ts";
import type { FileChoice, Transfer, Unpack, Write } from "../../model/effect.ts";
import { listingBehind } from "../../model/placing.ts";
import type { Word } from "../../syntax/shell/word.ts";
import { expand } from "../expand.ts";
import { isFolder, type Probe } from "../probe.ts";
import { type Affected, guessed } from "./affected.ts";
import { hasContent, haveSameContent, isNewer } from "./compare.ts";
import { findMatches } from "./find.ts";
import { entriesIn } from "./walk.ts";

// Where the files of `cp`, `mv` and `rsync` come to lie, and what is there already.

interface Landing {
  readonly source: string;
  readonly place: string;
}

/** For a path below the top of what is copied. As in tar and rsync, a pattern matches at any depth unless it starts with `/`. */
export const isLeftOut = ({ except = [] }: FileChoice, path: string): boolean =>
  except.some((pattern) => isUnder(pattern.startsWith("/") ? pattern : `**/${pattern}`, path, matchesPattern));

/** Of a glob's matches, the last is the destination. Which one that is depends on the shell's locale. */
function destinationsOf(probe: Probe, word: Word, cwd: string): string[] {
  const matches = expand(probe, word, cwd);
  if (matches.length < 2) return [...matches];
  const lastInLocale = matches.reduce((a, b) => (a.localeCompare(b) < 0 ? b : a));
  return [...new Set([matches.at(-1) ?? lastInLocale, lastInLocale])];
}

function sourcesOf(probe: Probe, word: Word, cwd: string): readonly string[] {
  const search = listingBehind(word);
  return search ? (findMatches(probe, search, cwd, true)?.paths ?? []) : expand(probe, word, cwd);
}

/** Each source with its place: the destination itself or, if that is a folder, its own name in there. */
function landingsOf(probe: Probe, { how, sources, folder }: Transfer, { word, cwd = "/" }: Write["target"]): Landing[] {
  const spelled = sources.flatMap((source) => sourcesOf(probe, source, cwd));
  return destinationsOf(probe, folder ?? word, cwd).flatMap((destination) => {
    const real = probe.realPath(destination);
    const others = spelled.filter((source) => source !== destination);
    if (folder || (real && isFolder(probe, real))) {
      return others.map((source) => ({
        source,
        place: from(real ?? destination, basename(source.replace(/\/+$/, ""))),
      }));
    }
    // Only a copy writes through a symlink.
    const replacesLink = how !== "copy" && probe.stat(destination)?.isSymbolicLink();
    const place = replacesLink ? destination : (real ?? destination);
    const isUnknown = sources.some(({ kind }) => kind === "unknown") && spelled.length === 0;
    return (isUnknown ? [""] : others).map((source) => ({ source, place }));
  });
}

/** The files that are replaced by others. A folder that is copied is merged into the one that is there. */
function replacedBy(probe: Probe, landings: readonly Landing[], merges: boolean, choice: FileChoice = {}): Landing[] {
  const replaced: Landing[] = [];
  const queue = landings.map((landing) => ({ ...landing, top: landing.source }));
  for (const { source: spelled, place: spot, top } of queue) {
    if (probe.isOutOfTime()) break;
    const name = spelled === top ? basename(top) : seenFrom(top, spelled);
    const followsLink = merges || isFolder(probe, spot);
    const place = followsLink ? probe.realPath(spot) : spot;
    if (!place || !probe.stat(place) || isLeftOut(choice, name)) continue;
    // An empty source stands for one that the line does not show.
    const source = spelled === "" ? "" : (probe.realPath(spelled) ?? spelled);
    if (!isFolder(probe, source)) {
      if (hasContent(probe, place) && !haveSameContent(probe, source, place)) replaced.push({ source, place });
    } else if (merges && isFolder(probe, place) && source !== place && !hasCacheName(basename(place))) {
      for (const { path } of entriesIn(probe, source))
        queue.push({ source: from(spelled, basename(path)), place: from(place, basename(path)), top });
    }
  }
  return replaced;
}

function affectedBy(probe: Probe, replaced: readonly Landing[], isWholesale: boolean, choice?: FileChoice): Affected {
  const isUpdate = replaced.every(
    ({ source, place }) => basename(source) === basename(place) && isNewer(probe, source, place),
  );
  const paths = [...new Set(replaced.map(({ place }) => place))];
  return { paths, certainty: choice?.isVague ? "guess" : "exact", isWholesale, isUpdate };
}

/** Of several files that are moved to one place, all but the last are lost, and that one loses its name. */
function collisionsIn(probe: Probe, landings: readonly Landing[]): string[] {
  const last = new Map(landings.map(({ source, place }) => [place, source]));
  const overtaken = landings.filter(({ source, place }) => last.get(place) !== source);
  const crowded = new Set(overtaken.map(({ place }) => place));
  return landings
    .filter(({ place }) => crowded.has(place))
    .flatMap(({ source }) => probe.realPath(source) ?? [])
    .filter((path) => hasContent(probe, path));
}

/** `movedThere` is what earlier commands have moved to the same path. */
export function affectedByTransfer(
  probe: Probe,
  transfer: Transfer,
  target: Write["target"],
  movedThere: readonly string[],
): Affected {
  const { how, sources, folder, choice } = transfer;
  if ((folder ?? target.word).kind === "unknown") return guessed([]);
  const landings = landingsOf(probe, transfer, target);
  const isWholesale =
    sources.some((source) => source.kind === "glob" || listingBehind(source)) ||
    landings.some(({ source }) => source && isFolder(probe, source));
  // A link takes a file's place whatever it points to, be that a folder or nothing.
  const replaced =
    how === "link"
      ? landings.filter(({ place }) => hasContent(probe, place))
      : replacedBy(probe, landings, how === "copy", choice);
  const affected = affectedBy(probe, replaced, isWholesale, choice);
  // `mv a backup; mv b backup` loses `a` if `backup` was meant to be a folder, and is none.
  const overtaken = landings.some(({ place }) => basename(place) === basename(target.path ?? "")) ? movedThere : [];
  const collisions = how === "move" ? collisionsIn(probe, landings) : [];
  const isUnseen = sources.some(({ kind }) => kind === "unknown") && landings.length === 0;
  let { certainty } = affected;
  if (collisions.length > 0) certainty = "at-most";
  if (isUnseen) certainty = "guess";
  const staysOnDisk = ({ source, place }: Landing) => probe.stat(source)?.dev === probe.stat(place)?.dev;
  const moved = how === "move" ? replaced.filter(staysOnDisk).map(({ source }) => source) : [];
  return { ...affected, certainty, moved, paths: [...new Set([...affected.paths, ...overtaken, ...collisions])] };
}

/** One folder's content is poured into another. */
export function affectedByPouring(probe: Probe, { source, target, choice }: Unpack): Affected {
  const cwd = target.cwd ?? "/";
  const realFolders = expand(probe, target.word, cwd).flatMap((path) => probe.realPath(path) ?? []);
  const paths = realFolders.filter((path) => isFolder(probe, path));
  const sources = source ? expand(probe, source, cwd).filter((path) => probe.stat(path)) : [];
  if (target.word.kind === "unknown" || sources.length === 0) return guessed(paths);
  const placeOf = (folder: string, path: string) =>
    source?.text.endsWith("*") ? from(folder, basename(path)) : folder;
  const landings = paths.flatMap((folder) => sources.map((path) => ({ source: path, place: placeOf(folder, path) })));
  return affectedBy(probe, replacedBy(probe, landings, true, choice), true, choice);
}
