import type { Edits } from "../../model/work.ts";
import type { Call } from "../../syntax/command.ts";
import { literal, soleHole, type Word } from "../../syntax/shell/word.ts";

const BRANCH_PREFIX =
  /^(?:origin|upstream|refs|tags|feat|feature|fix|bugfix|hotfix|release|chore|renovate|dependabot)\/|^v?\d+\.\d/;

/** Without `--`, only its spelling tells a path from a branch. The commands inside a word are no part of that. */
function looksLikePath({ marked, kind, holes }: Word): boolean {
  if (holes.some(({ source }) => / (?:--name-only|ls-files)\b/.test(source))) return true;
  if (kind === "glob") return true;
  if (/^(?:[.:/]|(?:src|lib)\/)|\/$|\/\.|\*|(?:^|\/)(?:Makefile|Dockerfile|Gemfile|LICENSE)$/.test(marked)) return true;
  const hasExtension = /\.(?!x$|rc\d|dev\d?$|beta|alpha)[a-z][a-z\d]{0,6}$/i.test(marked);
  return kind === "literal" && hasExtension && !BRANCH_PREFIX.test(marked);
}

const takesNoPaths = ({ flags }: Call) => flags.has("b", "B", "orphan", "track", "detach");

/** The paths whose edits a checkout would overwrite, as far as the line shows. */
export function checkedOutPaths(call: Call): readonly Word[] {
  const { operands, afterDashes } = call;
  if (afterDashes) return afterDashes;
  if (takesNoPaths(call)) return [];
  return operands[0] && looksLikePath(operands[0]) ? operands : operands.slice(1);
}

export const HEAD = literal("HEAD");

/** The commit that a checkout takes its paths from, if the line names one. */
export const sourceOfPaths = (call: Call): Word | undefined =>
  call.operands.length > checkedOutPaths(call).length ? call.operands[0] : undefined;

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

export function editsLostToCheckout(call: Call): Edits[] {
  const { flags, operands, afterDashes } = call;
  const [first, ...rest] = operands;
  if (flags.has("patch")) return [hunksOf(afterDashes ?? [])];
  const fromCommit = (source: Word | undefined, paths: readonly Word[]) =>
    paths.length > 0 || flags.has("force") ? [overwriting(paths, source ?? HEAD)] : [];
  const arePaths = afterDashes ? afterDashes.length === operands.length : flags.has("ours", "theirs");
  if (first && arePaths) return [overwriting(operands, undefined)];
  if (!first || afterDashes || takesNoPaths(call)) return fromCommit(first, afterDashes ?? []);
  // What `xargs` hands over is as often a list of files as a branch.
  const mayBePath = looksLikePath(first) || (soleHole(first)?.isItem && !flags.has("force"));
  if (first.kind !== "literal" || first.text === "-")
    return mayBePath ? [overwriting(operands, undefined)] : fromCommit(first, rest);
  return [
    { ...overwriting(operands, undefined), onlyIf: { name: first.text, isCommit: false } },
    ...fromCommit(first, rest).map((edits) => ({ ...edits, onlyIf: { name: first.text, isCommit: true } })),
  ];
}
