import { readdirSync } from "node:fs";
import { globMatches, namesOf } from "./wildcard.ts";

const MOST_ENTRIES = 50_000;

/** The glob as typed, and every path that it may match. Undefined if there are too many to tell. */
export type ExpandGlob = (glob: string) => string[] | undefined;

function entriesOf(folder: string): string[] {
  try {
    // Some shells let `.*` match the parent.
    return ["..", ...readdirSync(folder || "/")];
  } catch {
    return [];
  }
}

/** All the globs of one line share one budget. */
export function globExpander(): ExpandGlob {
  let budget = MOST_ENTRIES;
  const matchesIn = (folder: string, part: string) => {
    if (--budget < 0) return [];
    if (!/[*?[]/.test(part)) return [part];
    const entries = entriesOf(folder);
    budget -= entries.length;
    return entries.filter((name) => globMatches(part, name));
  };
  return (glob) => {
    let paths = [""];
    for (const part of namesOf(glob))
      paths = paths.flatMap((folder) => matchesIn(folder, part).map((name) => `${folder}/${name}`));
    return budget < 0 ? undefined : [glob, ...paths];
  };
}
