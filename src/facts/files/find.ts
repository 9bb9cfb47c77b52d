import type { Stats } from "node:fs";
import { matchesPattern } from "../../base/glob.ts";
import { basename, from, seenFrom } from "../../base/paths.ts";
import { hasCacheName } from "../../model/caches.ts";
import { type Expression, type Primary, primariesOf, runsCommand } from "../../syntax/find-expression.ts";
import type { Listing, Word } from "../../syntax/shell/word.ts";
import { expand, resolveEntry } from "../expand.ts";
import { isFolder, type Probe } from "../probe.ts";
import { TOO_MANY_FILES } from "../unknown.ts";
import { type DiskEntry, entriesIn } from "./walk.ts";

// Works out what `find` would turn up, without running it.

interface Candidate extends DiskEntry {
  /** As `find` would print it. */
  readonly printed: string;
  readonly depth: number;
}

interface Matches {
  readonly paths: readonly string[];
  readonly certainty: "exact" | "at-most" | "guess";
}

/** Undefined where it cannot be told. */
type Passes = boolean | undefined;

const MOST_VISITED = 200_000;
const ALWAYS_TRUE = [
  ["-true", "-depth", "-d", "-maxdepth", "-mindepth", "-noleaf", "-regextype", "-prune", "-delete"],
  ["-print", "-print0", "-printf", "-ls", "-fprint", "-fprint0", "-fprintf", "-fls"],
].flat();
/** A file that fails one of these now may pass it by the time that the search gets there. */
const CHANGING = ["-size", "-atime", "-ctime", "-mtime", "-amin", "-cmin", "-mmin"];
const SIZE_UNITS: Readonly<Record<string, number>> = { c: 1, w: 2, b: 512, k: 2 ** 10, M: 2 ** 20, G: 2 ** 30 };
const [MINUTE, DAY] = [60_000, 86_400_000];

/** `+3` is more than 3, and `-3` fewer. */
function compare(measure: number, bound: string): Passes {
  const [, sign, number] = /^([+-]?)(\d+)$/.exec(bound) ?? [];
  if (!number) return undefined;
  return Math.sign(measure - Number(number)) === (sign ? Number(`${sign}1`) : 0);
}

function testStats(name: string, value: string, stats: Stats): Passes {
  if (name === "-type") return value === "f" ? stats.isFile() : value === "l" ? stats.isSymbolicLink() : undefined;
  if (name === "-empty") return stats.isFile() && stats.size === 0;
  if (name === "-size") {
    const unit = SIZE_UNITS[value.replace(/^[+-]?\d+/, "") || "b"];
    return unit ? compare(Math.ceil(stats.size / unit), value.replace(/\D$/, "")) : undefined;
  }
  const [, kind, period] = /^-([acm])(time|min)$/.exec(name) ?? [];
  if (!kind) return undefined;
  const age = Date.now() - stats[`${kind as "a" | "c" | "m"}timeMs`];
  // Days are rounded down. Minutes are not rounded.
  return compare(period === "time" ? Math.floor(Math.max(age, 0) / DAY) : age / MINUTE, value);
}

function test(probe: Probe, primary: Primary<Word>, file: Candidate): Passes {
  const {
    name,
    args: [word],
  } = primary;
  if (ALWAYS_TRUE.includes(name)) return true;
  if (name === "-false") return false;
  if (word?.kind === "unknown" || runsCommand(primary)) return undefined;
  const value = word?.text ?? "";
  const [, ignoresCase, part] = /^-(i?)(name|path|wholename)$/.exec(name) ?? [];
  if (part) {
    const text = part === "name" ? basename(file.printed.replace(/(?<=.)\/+$/, "")) : file.printed;
    return ignoresCase ? matchesPattern(value.toLowerCase(), text.toLowerCase()) : matchesPattern(value, text);
  }
  if (name === "-type" && (value === "d" || (value === "f" && file.isFolder))) return file.isFolder === (value === "d");
  if (name === "-empty" && file.isFolder) return entriesIn(probe, file.path).length === 0;
  const stats = probe.stat(file.path);
  return stats && testStats(name, value, stats);
}

/** Runs an expression on one file. `meets` hears of each primary that may be reached, and whether it surely is. */
function evaluate(
  expression: Expression<Word>,
  isSure: boolean,
  meets: (primary: Primary<Word>, isSure: boolean) => Passes,
): Passes {
  if ("name" in expression) return meets(expression, isSure);
  const { operator, parts } = expression;
  const results: Passes[] = [];
  const decisive = operator === "or";
  for (const part of parts) {
    const result = evaluate(part, isSure && (operator === "comma" || !results.includes(undefined)), meets);
    if (operator === "not") return result === undefined ? undefined : !result;
    if (operator !== "comma" && result === decisive) return result;
    results.push(result);
  }
  if (operator === "comma") return results.at(-1);
  return results.includes(undefined) ? undefined : !decisive;
}

function startsOf(probe: Probe, root: Word, cwd: string): Candidate[] {
  return expand(probe, root, cwd).flatMap((spelled) => {
    const path = resolveEntry(probe, spelled);
    const printed = root.text.startsWith("/") ? spelled : seenFrom(cwd, spelled);
    return path ? { path, printed, isFolder: isFolder(probe, path), depth: 0 } : [];
  });
}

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
  const depthIn = (option: string) => Number(primaries.findLast(({ name }) => name === option)?.args[0]?.text);
  if (has("-daystart", "-files0-from")) return undefined;
  // When it works from the bottom up, nothing can be pruned.
  const prunes = !has("-delete", "-depth", "-d");
  const takesWhole = takesFolders && !actions.some(({ name }) => name === "-delete");
  const [shallowest, deepest] = [depthIn("-mindepth"), depthIn("-maxdepth")];

  const paths: string[] = [];
  let isExact = !isNarrowed;
  let [hasBlanks, mayComeToMatch] = [false, false];
  const queue = roots.flatMap((root) => startsOf(probe, root, cwd));
  for (const file of queue) {
    let [isTaken, isPruned] = [false, file.depth >= deepest];
    if (!(file.depth < shallowest)) {
      evaluate(expression, true, (primary, isSure) => {
        if (actions.includes(primary)) [isTaken, isExact] = [true, isExact && isSure];
        isPruned ||= primary.name === "-prune" && isSure && prunes;
        const result = test(probe, primary, file);
        mayComeToMatch ||= result === false && CHANGING.includes(primary.name);
        return result;
      });
    }
    hasBlanks ||= isTaken && /\s/.test(file.printed);
    if (isTaken && (takesWhole || !file.isFolder)) paths.push(file.path);
    else if (file.isFolder && !isPruned && !hasCacheName(basename(file.path))) {
      for (const entry of entriesIn(probe, file.path))
        queue.push({ ...entry, printed: from(file.printed, basename(entry.path)), depth: file.depth + 1 });
    }
    if (queue.length > MOST_VISITED) probe.giveUp(TOO_MANY_FILES);
    if (queue.length > MOST_VISITED || probe.isOutOfTime()) break;
  }
  // Whatever reads the list may split such a name into those of other files.
  const maySplit = hasBlanks && actions.some(({ name }) => name === "-print");
  const isGuess = maySplit || (mayComeToMatch && paths.length === 0);
  return { paths, certainty: isGuess ? "guess" : isExact ? "exact" : "at-most" };
}
