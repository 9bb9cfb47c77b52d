import { oncePer } from "../../../base/memory.ts";
import { commonLibrary } from "./common-library.ts";
import { databaseLibrary } from "./database-library.ts";
import type { Library, Meaning } from "./language.ts";

const indexOf = oncePer((library: Library) => {
  const index = new Map<string, Meaning>();
  for (const [names, meaning] of [commonLibrary, databaseLibrary, library].flatMap((each) => Object.entries(each()))) {
    for (const name of names.split(" ")) {
      // Where the language's own meaning gives no result, the shared one is tried.
      const shared = index.get(name);
      index.set(name, shared ? (call, program) => meaning(call, program) ?? shared(call, program) : meaning);
    }
  }
  return index;
});

/** What a call does, by its full name or else by its method. */
export function meaningOf(name: string, library: Library): Meaning | undefined {
  const index = indexOf(library);
  const dot = name.lastIndexOf(".");
  return index.get(name) ?? (dot < 0 ? undefined : index.get(name.slice(dot)));
}
