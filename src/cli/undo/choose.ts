// Which copy `undo` is about.

import { resolve } from "node:path";
import { remembered } from "../../base/memory.ts";
import { followLinks } from "../../base/os/links.ts";
import { basename, from, isAtOrInside, parentOf } from "../../base/paths.ts";
import { oneLine } from "../../base/text.ts";
import { openProbe } from "../../facts/probe.ts";
import { mayBeProject, projectAround } from "../../guard/checkpoints/scope.ts";
import { type Copy, entriesOf } from "../../guard/copies/store/records.ts";
import type { Caller } from "../../model/caller.ts";
import { type Listed, pathsOf } from "./describe.ts";

export interface Choice {
  readonly copy: Listed;
  /** Set if a file or folder was named, and not the whole copy. */
  readonly path?: string;
}

/** As a copy lists it: with no link before the last name. */
export function realPathOf(name: string, cwd: string): string {
  const path = resolve(cwd, name);
  return name.endsWith("/") ? followLinks(path) : from(followLinks(parentOf(path)), basename(path));
}

export function copyWithId(copies: readonly Listed[], name: string): Listed | undefined {
  const start = name.trim().toLowerCase();
  const [copy, another] = copies.filter(({ id }) => start && id.startsWith(start));
  if (another) throw new Error(`"${start}" is the start of several IDs. Give more of it.`);
  return copy;
}

export const holdsPath = (copy: Copy, path: string): boolean => pathsOf(copy).some((each) => isAtOrInside(each, path));

/** A name that is both a kept file's and the start of an ID is the file's. */
export function named(copies: readonly Listed[], name: string, cwd: string): Choice {
  const path = realPathOf(name, cwd);
  const holders =
    name === "" || copies.some(({ id }) => id === name) ? [] : copies.filter((copy) => holdsPath(copy, path));
  const isTaken = (copy: Copy) => entriesOf(copy).some((entry) => entry.fate && isAtOrInside(entry.path, path));
  const holder = holders.find((copy) => !copy.isOpen || isTaken(copy)) ?? holders[0];
  if (holder) return { copy: holder, path };
  const copy = copyWithId(copies, name);
  if (copy) return { copy };
  throw new Error(
    `no copy has the ID or the path "${oneLine(name)}". "secondlook undo --list" shows those that are left.`,
  );
}

/** A line that was cancelled or took nothing is not one to undo. Nor is one that merely ran while something went. */
export function hasTaken(copy: Listed): boolean {
  const fates = entriesOf(copy).flatMap(({ fate }) => fate ?? []);
  return fates.length > 0 ? fates.some((fate) => fate !== "meanwhile") : !copy.isOpen && entriesOf(copy).length > 0;
}

/** Gives a test of whether a copy was typed in the project around `cwd`, or has files in it. */
export function belongingTo(cwd: string, caller: Caller): (copy: Copy) => boolean {
  const [probe, { home }] = [openProbe(caller, Number.MAX_SAFE_INTEGER), caller.places];
  const rootOf = remembered((folder: string) => projectAround(probe, folder, home)?.root);
  const root = rootOf(cwd);
  // Outside any project, the projects below the folder are not its own.
  const isHere = (folder: string) =>
    root
      ? isAtOrInside(folder, root)
      : folder === cwd || (isAtOrInside(folder, cwd) && mayBeProject(cwd, home) && !rootOf(folder));
  return (copy) =>
    (copy.cwd !== "" && isHere(followLinks(copy.cwd))) || pathsOf(copy).some((path) => isHere(parentOf(path)));
}
