import type { Language } from "../readers/action.ts";
import type { Invocation } from "../shell/invocation.ts";
import { byProgram } from "../shell/names.ts";
import type { Word } from "../shell/word.ts";
import { databaseClients } from "./database-clients.ts";
import { interpreters } from "./interpreters.ts";

/** Code that a command runs, and how it gets there. `other` is a language that no reader knows. */
export type CodeSource = {
  readonly language: Language | "shell" | "other";
  /** The code's own arguments. */
  readonly args?: readonly Word[];
  /** Set when the argument only fetches or encodes the code that runs. */
  readonly origin?: "download" | "decoded";
  /** Its database is in memory, or open only for reading. */
  readonly losesNoData?: boolean;
} & ({ readonly from: "argument" | "file"; readonly word: Word } | { readonly from: "stdin" });

export type Finder = (args: readonly Word[]) => CodeSource[];

export const codeFinderOf = byProgram<Finder>(interpreters, databaseClients);

export function codeSources({ program, name, args }: Invocation): CodeSource[] {
  // `python3.12` is python.
  const finder = codeFinderOf(program) ?? codeFinderOf(program.replace(/[\d.]{1,8}$/, ""));
  if (finder) return finder(args);
  // A URL on a line of its own runs nothing.
  return name?.text.includes("/") && !name.text.includes("://")
    ? [{ language: "other", from: "file", word: name, args }]
    : [];
}
