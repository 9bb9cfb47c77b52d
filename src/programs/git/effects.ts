import { basename } from "../../base/paths.ts";
import type { Collector } from "../../model/collector.ts";
import type { Tracked } from "../../model/effect.ts";
import type { Call } from "../../syntax/command.ts";
import type { Word } from "../../syntax/shell/word.ts";
import { checkedOutPaths, isOtherCommit, sourceOfPaths } from "./checkout.ts";
import { type BySubcommand, consult, seenByGit } from "./commands.ts";
import { cleans, restoresFiles, workDiscardedBy } from "./discards.ts";

type Change = (does: Collector) => void;

const placed = ({ marked, kind }: Word, { invocation, around }: Collector) =>
  around.holes.word(seenByGit(invocation, marked), kind === "glob");

const changing = (pathspecs: readonly Word[], change: Tracked["change"], takesAll: boolean): Change[] =>
  pathspecs.map((pathspec) => (does) => {
    const { invocation } = does;
    const target = does.target(placed(pathspec, does));
    does.add({ kind: "tracked", invocation, change, target, allOf: takesAll ? pathspec : undefined });
  });

/** From the index or HEAD only edited files change, and a look-up finds those. */
const rewriting = (pathspecs: readonly Word[], source: Word | undefined) =>
  changing(pathspecs, "write", isOtherCommit(source));

function byMove({ flags, operands }: Call): Change[] {
  const destination = operands.at(-1);
  if (!destination || flags.has("dry-run")) return [];
  return operands.slice(0, -1).map((word) => (does) => {
    const [source, target] = [placed(word, does), placed(destination, does)];
    does.move(source, target);
    if (flags.has("force")) does.write(target, "replace", { transfer: { how: "move", sources: [source] } });
  });
}

/** The folder that a clone makes, in marked form. */
export const clonedInto = ({ invocation, operands: [url, folder] }: Call): string =>
  seenByGit(invocation, folder?.marked ?? basename(url?.marked ?? "").replace(/\.git$/, ""));

/** What was cloned a moment ago is no loss, and neither is the history of a template. */
const byClone = (call: Call): Change[] => [
  (does) => {
    const word = does.around.holes.word(clonedInto(call));
    const { path, zone } = does.target(word);
    does.make(word, true);
    if (path && zone === "in-tree") does.around.cloned.add(`${path}/.git`);
  },
];

const CHANGES: BySubcommand<Change> = {
  checkout: (call) => rewriting(checkedOutPaths(call), sourceOfPaths(call)),
  clean: (call) => (cleans(call) ? changing(call.operands, "delete", false) : []),
  clone: byClone,
  mv: byMove,
  restore: (call) => (restoresFiles(call) ? rewriting(call.operands, call.flags.value("source")) : []),
  rm: ({ flags, operands }) => (flags.has("dry-run", "cached") ? [] : changing(operands, "delete", true)),
};

export function gitEffects({ invocation }: Call, does: Collector): void {
  for (const change of consult(CHANGES, invocation)) change(does);
  const works = workDiscardedBy(invocation);
  if (works.length > 0) does.add({ kind: "discard", invocation, works });
}
