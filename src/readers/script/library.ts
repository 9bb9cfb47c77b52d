import { commonLibrary } from "./common-library.ts";
import { databaseLibrary } from "./database-library.ts";
import type { Library, Meaning } from "./dialect.ts";

const indexes = new Map<Library, Map<string, Meaning>>();

export function meaningOf(name: string, library: Library): Meaning | undefined {
  const index = indexes.get(library) ?? buildIndex(library);
  const dot = name.lastIndexOf(".");
  return index.get(name) ?? (dot < 0 ? undefined : index.get(name.slice(dot)));
}

function buildIndex(library: Library): Map<string, Meaning> {
  const index = new Map<string, Meaning>();
  for (const [names, meaning] of Object.entries({ ...commonLibrary(), ...databaseLibrary(), ...library() })) {
    for (const name of names.split(" ")) index.set(name, meaning);
  }
  indexes.set(library, index);
  return index;
}
