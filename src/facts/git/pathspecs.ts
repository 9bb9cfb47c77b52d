import { from, isAtOrInside, normalise, seenFrom } from "../../base/paths.ts";
import type { Word } from "../../syntax/shell/word.ts";
import { expand } from "../expand.ts";
import { inTime } from "../probe.ts";
import { findTracked } from "./compare.ts";
import type { Site } from "./site.ts";

/** Pathspecs as git gets them: the shell fills in a glob, or leaves it to git if nothing matches. */
export const expanded = ({ probe, cwd, invocation }: Site, words: readonly Word[]): string[] =>
  inTime(probe, words, (word) => {
    const matches = word.kind === "glob" && invocation.cwd ? expand(probe, word, invocation.cwd) : [];
    return matches.length > 0 ? matches.map((path) => seenFrom(invocation.cwd ?? cwd, path)) : [word.text];
  });

export const isPattern = (pathspec: string): boolean => /^:|[*?[\\]/.test(pathspec);

/** The real files and folders that pathspecs name. Git is asked only about patterns. */
export function pathsOf(site: Site, words: readonly Word[]): string[] {
  const { probe, cwd, repository } = site;
  if (words.length === 0) return [repository.root];
  const pathspecs = expanded(site, words);
  if (pathspecs.some(isPattern)) return findTracked(probe, cwd, pathspecs);
  // Git follows the links on the way to its working tree, and none inside it.
  return pathspecs.map((pathspec) => {
    const path = normalise(from(cwd, pathspec));
    return isAtOrInside(path, repository.root) ? path : (probe.realPath(path) ?? path);
  });
}
