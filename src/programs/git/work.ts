// What subcommands have in common in the work that they discard, and in the files that they change.

import type { Collector } from "../../model/collector.ts";
import type { Tracked } from "../../model/effect.ts";
import type { Branches, Edits, Work } from "../../model/work.ts";
import type { Call } from "../../syntax/command.ts";
import { literal, type Word } from "../../syntax/shell/word.ts";
import { seenByGit } from "./commands.ts";

export const HEAD = literal("HEAD");

export const isOtherCommit = (source: Word | undefined): boolean => source !== undefined && source.text !== "HEAD";

/** From a commit the index is overwritten too; from the index, only the working files. */
export const overwriting = (pathspecs: readonly Word[], source: Word | undefined): Edits => ({
  of: "edits",
  staged: source !== undefined,
  unstaged: true,
  pathspecs,
  source,
});

/** The user picks what goes, so all that can be said is where it lies. */
export const hunksOf = (pathspecs: readonly Word[]): Edits =>
  overwriting(pathspecs.length > 0 ? pathspecs : [literal(":/")], undefined);

export const moving = (name: Word | undefined, place = HEAD): Branches[] =>
  name ? [{ of: "branches", names: [name], place }] : [];

/** Adds what `--recurse-submodules` and `--pathspec-from-file` make of the work that is lost. */
export function withOptions(lost: (call: Call) => readonly Work[]) {
  return (call: Call): Work[] => {
    const submodules = call.flags.has("recurse-submodules");
    const works = call.flags.has("pathspec-from-file") ? [] : lost(call);
    return works.map((work) => (work.of === "edits" ? ({ submodules, ...work } satisfies Edits) : work));
  };
}

export const placed = ({ marked, kind }: Word, { invocation, around }: Collector) =>
  around.holes.word(seenByGit(invocation, marked), kind === "glob");

export function changeTracked(
  pathspecs: readonly Word[],
  change: Tracked["change"],
  takesAll: boolean,
  does: Collector,
): void {
  for (const pathspec of pathspecs) {
    const target = does.target(placed(pathspec, does));
    does.add({ kind: "tracked", invocation: does.invocation, change, target, allOf: takesAll ? pathspec : undefined });
  }
}

/** From the index or HEAD only edited files change, and a look-up finds those. */
export const rewriteFrom = (source: Word | undefined, pathspecs: readonly Word[], does: Collector): void =>
  changeTracked(pathspecs, "write", isOtherCommit(source), does);
