import { readdirSync } from "node:fs";
import { globMatches, namesOf } from "./wildcard.ts";

const MOST_MATCHES = 20_000;

function entriesOf(folder: string): string[] {
  try {
    // Some shells let `.*` match the parent.
    return ["..", ...readdirSync(folder || "/")];
  } catch {
    return [];
  }
}

/** The glob as typed, and every path that it may match. Undefined if there are too many to tell. */
export function expandGlob(glob: string): string[] | undefined {
  let paths = [""];
  for (const part of namesOf(glob)) {
    const namesIn = (folder: string) =>
      /[*?[]/.test(part) ? entriesOf(folder).filter((name) => globMatches(part, name)) : [part];
    paths = paths.flatMap((folder) => namesIn(folder).map((name) => `${folder}/${name}`));
    if (paths.length > MOST_MATCHES) return undefined;
  }
  return [glob, ...paths];
}
