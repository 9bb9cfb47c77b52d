import { basename, foldersUpFrom, from, parentOf, seenFrom } from "../../base/paths.ts";
import { hasCacheName } from "../../model/caches.ts";
import { type Expression, type Primary, primariesOf } from "../../syntax/find-expression.ts";
import type { Listing, Word } from "../../syntax/shell/word.ts";
import { expand, resolveEntry } from "../expand.ts";
import { inTime, isFolder, type Probe } from "../probe.ts";

// Asks the system's `find` what a search would turn up. It is given only the tests below, and no action but `-print0`.

/** A file that fails one of these now may pass it by the time that the search gets there. */
const CHANGING = ["-size", "-atime", "-ctime", "-mtime", "-amin", "-cmin", "-mmin"];
const WITH_VALUE = [
  ["-name", "-iname", "-path", "-ipath", "-wholename", "-iwholename", "-type", "-maxdepth", "-mindepth", ...CHANGING],
  ["-perm", "-user", "-group", "-newer", "-newermt"],
].flat();
const WITHOUT_VALUE = ["-true", "-false", "-empty", "-prune", "-xdev", "-mount"];
const ALWAYS_TRUE = [
  ["-depth", "-d", "-noleaf", "-regextype", "-delete"],
  ["-print", "-print0", "-printf", "-ls", "-fprint", "-fprint0", "-fprintf", "-fls"],
].flat();
const OPERATORS = { and: "-a", or: "-o", comma: "," };

export interface Matches {
  /** Real paths. A folder stands for all that is in it. */
  readonly paths: readonly string[];
  /** With `at-most`, some of them may be left alone. With `guess`, others may go as well. */
  readonly certainty: "exact" | "at-most" | "guess";
}

type Selection = NonNullable<Listing["selection"]>;

const canBeRun = ({ name, args: [value] }: Primary<Word>) =>
  WITHOUT_VALUE.includes(name) || (WITH_VALUE.includes(name) && value !== undefined && value.kind !== "unknown");

/** The tests that a file must pass, whatever the others say. To leave one of them out can only let more files through. */
function requiredBy(expression: Expression<Word>): Primary<Word>[] {
  if ("name" in expression) return [expression];
  const { operator, parts } = expression;
  return operator === "and" || (operator !== "not" && parts.length === 1) ? parts.flatMap(requiredBy) : [];
}

/** The expression as arguments that only list. What cannot be run, or is `leftOut`, counts as true. */
function argumentsFor(part: Expression<Word>, actions: Selection["actions"], leftOut: readonly string[]): string[] {
  if ("name" in part) {
    if (actions.includes(part)) return ["-print0"];
    return canBeRun(part) && !leftOut.includes(part.name)
      ? [part.name, ...part.args.map(({ text }) => text)]
      : ["-true"];
  }
  const parts = part.parts.map((each) => argumentsFor(each, actions, leftOut));
  if (part.operator === "not") return ["!", ...parts.flat()];
  const operator = OPERATORS[part.operator];
  return ["(", ...parts.flatMap((each, at) => (at > 0 ? [operator, ...each] : each)), ")"];
}

/** The roots that exist, as the search would print them. A glob's match must not be taken for an action. */
const startsOf = (probe: Probe, roots: readonly Word[], cwd: string) =>
  roots.flatMap((root) =>
    expand(probe, root, cwd)
      .filter((spelled) => resolveEntry(probe, spelled))
      .map((spelled) => (root.text.startsWith("/") ? spelled : seenFrom(cwd, spelled) || "."))
      .map((start) => (/^[-(!),]/.test(start) ? `./${start}` : start)),
  );

/** The files that a search hands on, outside caches. Undefined if the line does not show enough of it. */
export function findMatches(
  probe: Probe,
  { roots, selection, isNarrowed }: Listing,
  cwd = "/",
  takesFolders = false,
): Matches | undefined {
  if (!selection || roots.some(({ kind }) => kind === "unknown")) return undefined;
  const { expression, actions } = selection;
  const primaries = primariesOf(expression);
  const has = (...names: string[]) => primaries.some(({ name }) => names.includes(name));
  const untold = primaries
    .slice(0, primaries.findLastIndex((each) => actions.includes(each)) + 1)
    .filter((each) => !canBeRun(each) && !actions.includes(each) && !ALWAYS_TRUE.includes(each.name));
  const required = requiredBy(expression);
  if (has("-daystart", "-files0-from") || !untold.every((each) => required.includes(each))) return undefined;

  const starts = startsOf(probe, roots, cwd);
  if (starts.length === 0 || actions.length === 0) return { paths: [], certainty: "exact" };
  const search = (leftOut: readonly string[]) =>
    probe.find(cwd, [
      ...starts,
      "-name",
      "node_modules",
      "-prune",
      "-o",
      ...argumentsFor(expression, actions, leftOut),
    ]);
  // When it works from the bottom up, nothing can be pruned.
  const printed = search(has("-delete", "-depth", "-d") ? ["-prune"] : []);
  const takesWhole = takesFolders && !actions.some(({ name }) => name === "-delete");
  const liesInCache = (name: string) =>
    [...foldersUpFrom(parentOf(`/${name}`))].some((each) => hasCacheName(basename(each)));
  const paths = inTime(probe, printed, (name) =>
    liesInCache(name) ? [] : (resolveEntry(probe, from(cwd, name)) ?? []),
  ).filter((path) => takesWhole || !isFolder(probe, path));

  // Whatever reads the list may split such a name into those of other files.
  const maySplit = printed.some((name) => /\s/.test(name)) && actions.some(({ name }) => name === "-print");
  const mayComeToMatch = paths.length === 0 && has(...CHANGING) && search(CHANGING).length > 0;
  if (maySplit || mayComeToMatch) return { paths, certainty: "guess" };
  return { paths: paths.sort(), certainty: isNarrowed || untold.length > 0 ? "at-most" : "exact" };
}
