import { findMatch } from "../base/glob.ts";
import { Budget } from "../base/limits.ts";
import { startsWithHole } from "../base/markers.ts";
import { isAtOrInside, isInside, normalise, resolvePath } from "../base/paths.ts";
import type { Knowledge } from "../syntax/shell/frame.ts";
import { Holes } from "../syntax/shell/holes.ts";
import type { Invocation } from "../syntax/shell/invocation.ts";
import { type Listing, soleHole, type Word } from "../syntax/shell/word.ts";
import type { PlacedPath, Zone } from "./effect.ts";
import { type Landmarks, workingTree, zoneOf } from "./zones.ts";

export interface Surroundings extends Knowledge, Landmarks {
  /** Where the line is typed, and so where the working tree is. */
  readonly machine: Invocation["machine"];
  /** What the line has moved, by the path that it is now at. */
  readonly moved: Map<string, readonly PlacedPath[]>;
  /** The folders that the line makes, each with the command that fails if it is there already. */
  readonly made: Map<string, Invocation | undefined>;
  /** The links that the line makes: where each leads, by its own path. */
  readonly links: Map<string, string>;
  /** The `.git` folders that the line has just made by cloning. */
  readonly cloned: Set<string | undefined>;
}

export function surroundings(
  cwd: string | undefined,
  home: string,
  outside?: Pick<Knowledge, "disk" | "inherited">,
): Surroundings {
  const budget = new Budget();
  return {
    inherited: () => undefined,
    ...outside,
    home,
    machine: "local",
    tree: workingTree(cwd, home),
    budget,
    holes: new Holes(budget),
    files: new Map(),
    aliases: new Map(),
    absent: new Set(),
    unpacked: new Map(),
    cloned: new Set(),
    moved: new Map(),
    made: new Map(),
    links: new Map(),
  };
}

type Location = Pick<Invocation, "cwd" | "machine" | "home" | "mounts">;

// `*`, `**`, `*.*`, `.*`, `.[!.]*`, `.??*`, `?*`, and all but a few: `!(keep)`, `*(D)`
const EVERYTHING = /^(?:\?*\*+|[!*]\(.*\)|\*\.\*|\.(?:\[[!^]\.\]|\?+)?\*)$/;

function withoutWildcards(path: string): string {
  const segments = path.split("/");
  while (EVERYTHING.test(segments.at(-1) ?? "")) segments.pop();
  return segments.join("/") || (path.startsWith("/") ? "/" : ".");
}

/** `/e*` is `/etc`. */
const withTopFolder = (path: string) =>
  (path.lastIndexOf("/") === 0 && findMatch(path, ["/bin", "/boot", "/etc", "/home", "/lib", "/usr", "/var"])) || path;

function partInHome(path: string, home: string): string | undefined {
  if (isInside(path, home)) return path.slice(home.length + 1);
  return /^\/(?:root|(?:home|Users)\/[^/]+)\/(.+)/s.exec(path)?.[1];
}

/** With no folder to start from, a plain name is taken to lie in the working tree. */
function relativeZone(path: string): Zone {
  if (startsWithHole(path)) return "unknown";
  if (path === ".") return "tree";
  return /^\.\.(?:\/|$)/.test(path) ? "outside" : "in-tree";
}

/** Whether a path in a fresh container is neither in a mounted folder nor above one. */
function isOnlyInImage(path: string, mounts: readonly string[], { budget }: Knowledge): boolean {
  budget.spendWords(mounts.length);
  const fixedPart = path.replace(/[*?[\uE000-\uF8FF].*/s, "");
  return mounts.every((folder) => !fixedPart.startsWith(folder) && !folder.startsWith(fixedPart));
}

/** Places a path by its text alone. */
export function targetOf(word: Word, { cwd, machine, home, mounts }: Location, around: Surroundings): PlacedPath {
  const unplaced = { word, cwd, path: undefined, inHome: undefined };
  if (word.marked === "") return { ...unplaced, zone: "sink", contents: false };
  const spelled = startsWithHole(word.marked) ? word.marked : normalise(word.marked);
  const named = word.kind === "literal" ? spelled : withoutWildcards(spelled);
  const contents = named !== spelled;
  const startsWithName = startsWithHole(named) && word.holes[0]?.isName;
  const marked = resolvePath(startsWithName ? `./${named}` : named, cwd);
  if (marked === undefined) return { ...unplaced, zone: startsWithName ? "in-tree" : relativeZone(named), contents };

  around.budget.spendText(marked.length);
  const tree = machine === around.machine ? around.tree : undefined;
  const landmarks = { home: home && isAtOrInside(marked, home) ? home : around.home, tree };
  const zone = zoneOf(word.kind === "glob" ? withTopFolder(marked) : marked, landmarks);
  if (zone === "system" && mounts && isOnlyInImage(marked, mounts, around))
    return { ...unplaced, zone: "temp", contents };
  // `../other` is a neighbour of the working tree, even where both lie in /tmp.
  const climbsOut = zone === "temp" && named.startsWith("..") && cwd === tree;
  const path = word.holes.length > 0 || cwd !== tree ? around.holes.word(marked).text : marked;
  return { word, cwd, path, zone: climbsOut ? "outside" : zone, contents, inHome: partInHome(path, around.home) };
}

/** The search behind a word that stands for its results: `{}`, `$(find ...)`. */
export const listingBehind = (word: Word): Listing | undefined => soleHole(word)?.stream?.listing;

/** The paths that a word may be: for each value of its variables, and with `{}/dist` placed under the search's folders. */
export function spelledOut(word: Word, { holes }: Knowledge): Word[] {
  const [first] = word.holes;
  const isBelowItem = first?.isItem && startsWithHole(word.marked) && /^.\/\.?\w/.test(word.marked);
  const roots = isBelowItem ? first.stream?.listing?.roots : undefined;
  if (roots) {
    return roots.map((root) => holes.word(`${root.marked}/*${word.marked.slice(1)}`, true));
  }
  // Whether the variable was quoted is no longer known, so a value with blanks counts as several paths.
  return holes.spelledOut(word).flatMap((each) => {
    const parts = each === word ? [] : each.marked.split(/\s+/);
    return parts.length > 1 ? parts.map((part) => holes.wordOrGlob(part)) : each;
  });
}

/** The targets of one argument. An unfiltered list of a folder's files is that folder's content. */
export function targetsOf(word: Word, site: Location, around: Surroundings): PlacedPath[] {
  const listing = listingBehind(word);
  if (!listing) return spelledOut(word, around).map((each) => targetOf(each, site, around));
  const name = listing.names?.length === 1 ? listing.names[0] : "";
  const below = listing.filtered ? `${word.marked}/${name}` : "*";
  // Below `.`, the path would seem to start with an unknown value.
  const folderOf = ({ marked }: Word) => (normalise(marked) === "." && site.cwd) || marked;
  return listing.roots.map((root) => ({
    ...targetOf(around.holes.word(`${folderOf(root)}/${below}`, true), site, around),
    search: { ...listing, roots: [root] },
  }));
}
