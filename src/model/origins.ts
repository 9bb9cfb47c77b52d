import { globMatches, isUnder } from "../base/glob.ts";
import { basename, foldersUpFrom, isInside, seenFrom } from "../base/paths.ts";
import type { Invocation } from "../syntax/shell/invocation.ts";
import { outcomeBefore } from "../syntax/shell/order.ts";
import { append, type Word } from "../syntax/shell/word.ts";
import type { Delete, Effect, PlacedPath } from "./effect.ts";
import { type Surroundings, targetOf } from "./placing.ts";

// Where the files at a path come from, when earlier commands on the line have made or moved them.

/** Whether the line itself has made the folder that a path is or lies in. */
export function originOf({ path }: PlacedPath, invocation: Invocation, { made }: Surroundings): Delete["origin"] {
  const folders = path && made.size > 0 ? [...foldersUpFrom(path)].filter((folder) => made.has(folder)) : [];
  if (folders.length === 0) return undefined;
  const isSurelyMade = (maker: Invocation | undefined) => maker && outcomeBefore(maker, invocation) === "succeeded";
  return folders.some((folder) => isSurelyMade(made.get(folder))) ? "new" : "may-be-new";
}

export function noteMove(source: PlacedPath, { path: place }: PlacedPath, { moved, budget }: Surroundings): void {
  if (!source.path) return;
  const originals = moved.get(source.path) ?? [source];
  moved.delete(source.path);
  if (!place) return;
  const there = moved.get(place) ?? [];
  budget.spendWords(there.length);
  moved.set(place, [...there, ...originals]);
}

/** The paths, as they are before the line starts, of what it has moved to or into a target. */
export function movedInto({ path, word }: PlacedPath, around: Surroundings): PlacedPath[] {
  if (!path) return [];
  around.budget.spendWords(around.moved.size);
  const overlaps = (pattern: string, name: string) =>
    pattern === name || (word.kind === "glob" && globMatches(pattern, name));
  return [...around.moved].flatMap(([place, originals]) => {
    if (isUnder(path, place, overlaps)) return originals;
    if (!isInside(path, place)) return [];
    // Only the disk tells whether `mv a b` renamed it, or put it inside.
    const below = seenFrom(place, path);
    return originals.map((original) => {
      if (overlaps(below, basename(original.path ?? ""))) return original;
      const kind = word.kind === "glob" ? "glob" : original.word.kind;
      const inner: Word = { ...append(original.word, `/${below}`), kind };
      return targetOf(inner, { cwd: original.cwd, machine: "local" }, around);
    });
  });
}

/** `rm link` and `mv a link` act on the link itself, and `> link` on what it leads to. */
function followsLastName(effect: Effect & { readonly target: PlacedPath }): boolean {
  if (effect.target.contents || /\/\.?$/.test(effect.target.word.text)) return true;
  if (effect.kind === "write") return effect.transfer?.how !== "link" && effect.transfer?.how !== "move";
  return effect.kind === "permissions" || effect.kind === "unpack";
}

/** The same effect on the path that it reaches through a link which the line has made. */
export function behindNewLink(effect: Effect, around: Surroundings): Effect | undefined {
  if (around.links.size === 0 || !("target" in effect) || !effect.target.path) return undefined;
  const { path, contents, word } = effect.target;
  const link = [...foldersUpFrom(path)].find((folder) => around.links.has(folder));
  if (!link || (link === path && !followsLastName(effect))) return undefined;
  const reached = `${around.links.get(link)}${path.slice(link.length)}${contents ? "/*" : ""}`;
  const target = targetOf(around.holes.word(reached, word.kind === "glob"), effect.invocation, around);
  return { ...effect, target, ...(effect.kind === "delete" && { origin: undefined }) };
}
