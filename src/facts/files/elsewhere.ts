import { globMatches, isUnder } from "../../base/glob.ts";
import { basename, liesIn, parentOf } from "../../base/paths.ts";
import type { Effect, FileChoice, PlacedPath } from "../../model/effect.ts";
import { isComplete } from "../../programs/complete.ts";
import { outcomeBefore } from "../../syntax/shell/order.ts";
import type { Word } from "../../syntax/shell/word.ts";
import { changersBefore, commandsBefore, isFarDown } from "../earlier.ts";
import { entriesNamed } from "../expand.ts";
import type { Inquiry } from "../inquiry.ts";
import { isFolder } from "../probe.ts";
import { haveSameContent } from "./compare.ts";
import type { FileChange } from "./gate.ts";
import { entriesIn } from "./walk.ts";

// A look-up sees the disk as it is before the line starts. These tell what the line's other commands make of that.

const overlap = (a: string, b: string) => a === b || globMatches(a, b) || globMatches(b, a);

/** Either may hold wildcards. A path that the line does not show may be anywhere. */
const meet = ({ path: a }: PlacedPath, { path: b }: PlacedPath) =>
  !a || !b || isUnder(a, b, overlap) || isUnder(b, a, overlap);

/** Whether what is on the disk now still holds when a change is made. */
export function isUndisturbed(change: FileChange, { analysis }: Inquiry): boolean {
  const { invocation, target } = change;
  const changers = changersBefore(invocation, analysis);
  if (changers.length === 0) return true;
  if (isFarDown(invocation, analysis)) return false;
  if (change.kind === "unpack" || (change.kind === "delete" && change.extent !== "named")) return false;
  const bringsFiles = (effect: Effect) =>
    effect.kind === "move" && changers.includes(effect.invocation) && meet(effect.destination, target);
  if (analysis.effects.some(bringsFiles)) return false;
  if (change.kind === "delete" && change.origin !== undefined) return true;
  // What is unpacked is still in its archive.
  const unpackers = new Set(analysis.effects.flatMap((each) => (each.kind === "unpack" ? each.invocation : [])));
  return changers.every((changer) => isComplete(changer) || unpackers.has(changer));
}

const takesAll = ({ isVague, except }: FileChoice = {}) => !isVague && !except?.length;

/** Whether an effect deletes or overwrites what was put at a place. */
function destroys(effect: Effect, place: PlacedPath): boolean {
  if (effect.kind === "delete") return meet(effect.target, place);
  if (effect.kind !== "write" || effect.mode === "append") return false;
  return effect.target.path === place.path && !effect.transfer?.folder;
}

/** What an effect puts, whole, into its target. */
function carriedBy(effect: Effect): { readonly sources: readonly Word[]; readonly place: PlacedPath } | undefined {
  if (effect.kind === "move") return { sources: [effect.target.word], place: effect.destination };
  if (effect.kind === "unpack") {
    const { format, source, choice, target } = effect;
    return format === "folder" && source && takesAll(choice) ? { sources: [source], place: target } : undefined;
  }
  if (effect.kind !== "write" || !effect.transfer || effect.transfer.how === "link") return undefined;
  const { sources, choice } = effect.transfer;
  return takesAll(choice) ? { sources, place: effect.target } : undefined;
}

/** `mv -n` and `cp -n` leave a file that is there already, and so save nothing. */
const yieldsToOld = (effect: Effect) =>
  (effect.kind === "move" && effect.mayStay) || (effect.kind === "write" && effect.mode === "append");

/** The files and folders that earlier commands have copied, packed or moved to a place which outlasts the line. */
export function putElsewhere(change: FileChange, { probe, analysis }: Inquiry): Set<string> {
  const { effects } = analysis;
  const earlier = new Set(commandsBefore(change.invocation, analysis));
  if (earlier.size === 0) return new Set();
  const saved = effects.flatMap((effect, at) => {
    const carried = earlier.has(effect.invocation) && carriedBy(effect);
    const outcome = carried && outcomeBefore(effect.invocation, change.invocation);
    if (!carried || !outcome) return [];
    const { sources, place } = carried;
    const undoes = (later: Effect) => later.invocation !== effect.invocation && destroys(later, place);
    if (!place.path || place.zone === "sink" || effects.slice(at).some(undoes)) return [];
    if (yieldsToOld(effect) && probe.stat(place.path)?.isFile()) return [];
    const paths = sources.flatMap((word) => entriesNamed(probe, word, effect.invocation.cwd));
    if (outcome === "succeeded") return paths;
    // Behind `;`, a copy that has failed is followed by the deletion all the same. That of one file can hardly fail.
    const isOneFile = paths.length === 1 && !paths.some((path) => isFolder(probe, path));
    return isOneFile && probe.stat(parentOf(place.path)) ? paths : [];
  });
  return new Set(saved);
}

/** `.env.bak` or `.env.example` beside `.env`, with the same content, and not among what the line takes. */
export function hasTwin(file: string, taken: ReadonlySet<string>, { probe }: Inquiry): boolean {
  const [name, folder] = [basename(file), parentOf(file)];
  if (liesIn(taken, folder)) return false;
  return entriesIn(probe, folder).some(
    ({ path }) => !taken.has(path) && basename(path).startsWith(name.slice(0, 4)) && haveSameContent(probe, file, path),
  );
}
