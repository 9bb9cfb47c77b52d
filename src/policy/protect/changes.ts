import { type followLinks, MOST_MATCHES } from "../../base/os/links.ts";
import { expandGlob } from "../../facts/expand.ts";
import { isFileChange } from "../../facts/files/gate.ts";
import { takingOf } from "../../facts/files/taking.ts";
import { findTracked } from "../../facts/git/compare.ts";
import { isFolder, type Probe } from "../../facts/probe.ts";
import { searchTop } from "../../facts/search.ts";
import type { Analysis } from "../../model/analysis.ts";
import type { Effect, PlacedPath } from "../../model/effect.ts";
import { folderOf } from "../../programs/git/commands.ts";

const VERBS = { delete: "Deletes", write: "Changes", unpack: "Changes", move: "Moves", permissions: "Changes" };

export type PathChange = Extract<Effect, { kind: keyof typeof VERBS | "tracked" | "discard" }> & {
  /** The files and whole folders that a look-up found it to take. */
  readonly known?: readonly string[];
};

export function verbOf(change: PathChange): string {
  if (change.kind !== "discard") return VERBS[change.kind === "tracked" ? change.change : change.kind];
  return change.works.some(({ of }) => of === "edits") ? VERBS.write : VERBS.delete;
}

/** A path that a change acts on, and whether it reaches what lies below. */
export interface ReachedPath {
  readonly path: string;
  readonly isDeep: boolean;
}

export interface Disk {
  readonly analysis: Analysis;
  readonly probe: Probe;
  readonly follow: typeof followLinks;
}

/** Of one line. More would take too much memory to check. */
export const MOST_CHANGES = 20_000;
const [MOST_FOLDERS_SEARCHED, MOST_ENTRIES] = [200, 5000];

export const isChange = (effect: Effect): effect is PathChange =>
  (effect.kind in VERBS || effect.kind === "tracked") && effect.invocation.machine === "local";

/** A glob's matches, and the glob itself. One that looks into every folder changes only those where it finds something. */
function globbed(glob: string, probe: Probe): string[] {
  const matches = expandGlob(probe, glob, "/", MOST_MATCHES).names.filter((path) => probe.stat(path));
  return /\/\*\*?\//.test(glob) ? matches : [glob, ...matches];
}

/** As typed, and as the program would take it: only a write goes through a link that is the last name. */
function spellings({ path, contents, word }: PlacedPath, followLast: boolean, { probe, follow }: Disk): string[] {
  if (!path) return [];
  const typed = contents ? `${path}/*` : path;
  return (word.kind === "glob" ? globbed(typed, probe) : [typed]).flatMap((match) => {
    const cut = followLast || word.text.endsWith("/") ? match.length : match.lastIndexOf("/");
    return [...new Set([match, follow(match.slice(0, cut)) + match.slice(cut)])];
  });
}

const isRecursive = (change: PathChange) => change.kind === "move" || ("recursive" in change && change.recursive);

const reaching = (paths: readonly string[], isDeep: boolean) => paths.map((path) => ({ path, isDeep }));

/** Only the disk tells what a search finds, what an archive replaces, or that `cp .env api` overwrites `api/.env`. */
function filesTakenBy(change: PathChange, { analysis, probe }: Disk): readonly string[] {
  if (!isFileChange(change) || !change.target.path) return [];
  const isPlain = !change.target.search && (change.kind === "delete" || (change.kind === "write" && !change.transfer));
  const taking = isPlain ? undefined : takingOf(change, { analysis, probe });
  return taking && taking.certainty !== "guess" ? taking.paths : [];
}

/** The tracked files that git changes, which may be very many. */
function trackedBy(change: PathChange, probe: Probe): string[] {
  if (change.kind !== "tracked" || !change.allOf) return [];
  const spelled = folderOf(change.invocation);
  const folder = spelled && probe.realPath(spelled);
  return folder ? findTracked(probe, folder, [change.allOf.text]) : [];
}

/** A text that is in every path which the pattern matches. It rules most files out more quickly than matching would. */
const clueTo = (pattern: string) => pattern.split(/[/*?]/).findLast(Boolean) ?? "";

/** What a change reaches. The folders that it takes whole are searched only if a pattern could match at any depth. */
export function reachOf(change: PathChange, disk: Disk, patterns: readonly string[]): ReachedPath[] {
  const followsLast = !["delete", "move", "tracked"].includes(change.kind);
  const named = "target" in change ? spellings(change.target, followsLast, disk) : [];
  const known = change.known ?? filesTakenBy(change, disk);
  const isDeep = isRecursive(change);
  const isSearched = patterns.some((pattern) => pattern.includes("**/"));
  const tops = isSearched ? [...(isDeep ? named : []), ...known] : [];
  const folders = tops.filter((path) => isFolder(disk.probe, path));
  const below = searchTop(disk.probe, folders, MOST_FOLDERS_SEARCHED, MOST_ENTRIES);
  const clues = patterns.map(clueTo);
  const found = [...below.folders, ...below.files, ...trackedBy(change, disk.probe)].filter((path) =>
    clues.some((clue) => path.includes(clue)),
  );
  const destinations = change.kind === "move" ? spellings(change.destination, true, disk) : [];
  return [...reaching(named, isDeep), ...reaching(known, true), ...reaching([...destinations, ...found], false)];
}
