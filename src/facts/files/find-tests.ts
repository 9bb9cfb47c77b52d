// Whether one file passes the tests of a `find` expression.

import type { Stats } from "node:fs";
import { matchesPattern } from "../../base/glob.ts";
import { basename } from "../../base/paths.ts";
import { type Expression, type Primary, runsCommand } from "../../syntax/find-expression.ts";
import type { Word } from "../../syntax/shell/word.ts";
import type { Probe } from "../probe.ts";
import { type DiskEntry, entriesIn } from "./walk.ts";

export interface Candidate extends DiskEntry {
  /** As `find` would print it. */
  readonly printed: string;
  readonly depth: number;
}

/** Undefined where it cannot be told. */
type Passes = boolean | undefined;

const ALWAYS_TRUE = [
  ["-true", "-depth", "-d", "-maxdepth", "-mindepth", "-noleaf", "-regextype", "-prune", "-delete"],
  ["-print", "-print0", "-printf", "-ls", "-fprint", "-fprint0", "-fprintf", "-fls"],
].flat();
const SIZE_UNITS: Readonly<Record<string, number>> = { c: 1, w: 2, b: 512, k: 2 ** 10, M: 2 ** 20, G: 2 ** 30 };
const [MINUTE, DAY] = [60_000, 86_400_000];

/** `+3` is more than 3, and `-3` fewer. */
function compare(measure: number, bound: string): Passes {
  const [, sign, number] = /^([+-]?)(\d+)$/.exec(bound) ?? [];
  if (!number) return undefined;
  return Math.sign(measure - Number(number)) === (sign ? Number(`${sign}1`) : 0);
}

function testStats(name: string, value: string, stats: Stats): Passes {
  if (name === "-type" && value === "f") return stats.isFile();
  if (name === "-type") return value === "l" ? stats.isSymbolicLink() : undefined;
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

export function passes(probe: Probe, primary: Primary<Word>, file: Candidate): Passes {
  const { name, args } = primary;
  const [word] = args;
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
export function runExpression(
  expression: Expression<Word>,
  isSure: boolean,
  meets: (primary: Primary<Word>, isSure: boolean) => Passes,
): Passes {
  if ("name" in expression) return meets(expression, isSure);
  const { operator, parts } = expression;
  const results: Passes[] = [];
  const decisive = operator === "or";
  for (const part of parts) {
    const result = runExpression(part, isSure && (operator === "comma" || !results.includes(undefined)), meets);
    if (operator === "not") return result === undefined ? undefined : !result;
    if (operator !== "comma" && result === decisive) return result;
    results.push(result);
  }
  if (operator === "comma") return results.at(-1);
  return results.includes(undefined) ? undefined : !decisive;
}
