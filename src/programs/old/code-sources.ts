import { byProgram } from "../../base/names.ts";
import type { CodeSource } from "../../model/program.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import type { Word } from "../../syntax/shell/word.ts";
import { databaseClients } from "../databases/clients.ts";
import { interpreters } from "./interpreters.ts";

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
