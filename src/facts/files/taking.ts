import { from, seenFrom } from "../../base/paths.ts";
import type { Delete, Write } from "../../model/effect.ts";
import type { Word } from "../../syntax/shell/word.ts";
import { changersBefore } from "../earlier.ts";
import { entriesNamed, entriesOfTarget } from "../expand.ts";
import type { Inquiry } from "../inquiry.ts";
import { isFolder, type Probe } from "../probe.ts";
import type { Unknown } from "../unknown.ts";
import { type Affected, affectedByTarget, guessed, NONE } from "./affected.ts";
import { affectedByArchive } from "./archives.ts";
import { hasContent } from "./compare.ts";
import type { FileChange } from "./gate.ts";
import { affectedByPouring, affectedByTransfer, isLeftOut } from "./landings.ts";
import { walk } from "./walk.ts";

/** A change, with the files that it deletes or overwrites. */
export interface Taking extends Affected {
  readonly effect: FileChange;
  /** Why there may be more of them. */
  readonly unknown: Unknown | undefined;
}

export type DeleteTaking = Taking & { readonly effect: Delete };

/** A line and its disk. */
type Scene = Pick<Inquiry, "analysis" | "probe">;

export const isDeletion = (taking: Taking): taking is DeleteTaking => taking.effect.kind === "delete";

export const isShredding = (taking: Taking): boolean => isDeletion(taking) && taking.effect.isShredded === true;

export const isEdit = ({ effect }: Taking): boolean => effect.kind === "write" && effect.mode === "edit";

/** What a sync deletes is taken to go even if its source cannot be seen. */
const isSync = ({ effect }: Taking) => effect.kind === "delete" && effect.extent === "extras";

/** Too wide to copy or to ask about. */
export const isGuess = (taking: Taking): boolean => taking.certainty === "guess" && !isSync(taking);

export const isWorthAsking = (taking: Taking): boolean => taking.certainty === "exact" || isSync(taking);

/** What is in the temp folder is meant to go, but for a repository's edits. */
export const isInTemp = ({ effect: { target } }: Taking): boolean =>
  target.zone === "temp" || target.zone === "temp-folder";

const MOST_COMPARED = 200_000;

/** What a sync's destination has and its source lacks. */
function extrasOf(probe: Probe, { target, mirror }: Delete): Affected {
  const folderAt = (word: Word) => {
    const [path] = word.kind === "literal" ? entriesNamed(probe, word, target.cwd) : [];
    const real = path && probe.realPath(path);
    return real && isFolder(probe, real) ? real : undefined;
  };
  const [destination, source] = [folderAt(target.word), mirror && folderAt(mirror.source)];
  if (!mirror || !destination) return source && target.word.kind === "literal" ? NONE : guessed([]);
  const known = mirror.isVague ? undefined : source;
  const paths: string[] = [];
  const { isPartial } = walk(probe, [destination], MOST_COMPARED, (entry) => {
    if (entry.path === destination) return false;
    const name = seenFrom(destination, entry.path);
    if (isLeftOut(mirror, name)) return true;
    const isInSource = known !== undefined && probe.stat(from(known, name))?.isDirectory() === entry.isFolder;
    if (!isInSource) paths.push(entry.path);
    return !isInSource;
  });
  return { paths, certainty: isPartial || !known ? "guess" : "exact", isWholesale: true };
}

function deletedBy(effect: Delete, { probe, analysis }: Scene): Affected {
  const { target, ifCdFails, invocation, recursive, extent } = effect;
  if (extent === "extras") return extrasOf(probe, effect);
  const cdFails =
    ifCdFails && target.cwd && !probe.realPath(target.cwd) && changersBefore(invocation, analysis).length === 0;
  return affectedByTarget(probe, cdFails ? { ...ifCdFails, search: target.search } : target, recursive);
}

/** The files that earlier commands have moved to the path which is written. */
function movedOnto(write: Write, { probe, analysis: { effects } }: Scene): string[] {
  return effects
    .slice(0, Math.max(effects.indexOf(write), 0))
    .filter((each) => each.kind === "move")
    .filter(({ invocation, destination }) => invocation !== write.invocation && destination.path === write.target.path)
    .flatMap((move) => entriesOfTarget(probe, move))
    .filter((path) => hasContent(probe, path));
}

function overwrittenBy(effect: Write, scene: Scene): Affected {
  const { probe } = scene;
  const { target, transfer } = effect;
  if (transfer && transfer.how !== "pack") return affectedByTransfer(probe, transfer, target, movedOnto(effect, scene));
  // A name with an unknown part, such as a date, is most often a new one.
  if (target.word.kind === "unknown" && !target.search) return guessed([]);
  const affected = affectedByTarget(probe, target, false);
  const paths = affected.paths.flatMap((path) => probe.realPath(path) ?? []);
  return {
    ...affected,
    paths: paths.filter((path) => hasContent(probe, path) || (target.search && isFolder(probe, path))),
  };
}

export function takingOf(effect: FileChange, scene: Scene): Taking {
  const { probe } = scene;
  const { found, unknown } = probe.answer((): Affected => {
    if (probe.isOutOfTime()) return { paths: [], certainty: "exact", isWholesale: effect.target.word.kind === "glob" };
    if (effect.kind === "delete") return deletedBy(effect, scene);
    if (effect.kind === "write") return overwrittenBy(effect, scene);
    return effect.format === "folder" ? affectedByPouring(probe, effect) : affectedByArchive(probe, effect);
  });
  return { ...found, effect, unknown };
}
