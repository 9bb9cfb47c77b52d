import { grouped } from "../../base/amounts.ts";
import { groupBy } from "../../base/group-by.ts";
import { cutAfter, oneLine } from "../../base/text.ts";
import type { Verdict } from "../../model/finding.ts";
import { paintVerdict } from "../paint.ts";

const EXAMPLES = 3;
const LONGEST_EXAMPLE = 110;

export interface FlaggedLine {
  readonly rule: string;
  readonly verdict: Verdict;
  readonly reason: string;
  /** Redacted. Null for a line that might be a password. */
  readonly command: string | null;
  /** How often it is in the history. */
  readonly count: number;
}

const total = (lines: readonly FlaggedLine[]) => lines.reduce((sum, { count }) => sum + count, 0);

function describeLine({ command, count }: FlaggedLine): string {
  const text = oneLine(command ?? "(not shown)");
  return `    ${cutAfter(text, LONGEST_EXAMPLE)}${count > 1 ? `  (x${count})` : ""}`;
}

function describeGroup(lines: [FlaggedLine, ...FlaggedLine[]], all = false): string {
  const [{ verdict, rule, reason }] = lines.sort((a, b) => b.count - a.count);
  const shown = all ? lines : lines.slice(0, EXAMPLES);
  const more =
    lines.length > shown.length ? [`    and ${grouped(lines.length - shown.length)} more (--all lists them)`] : [];
  return [
    `${paintVerdict(verdict)}  ${rule} (${grouped(total(lines))}): ${oneLine(reason)}`,
    ...shown.map(describeLine),
    ...more,
  ].join("\n");
}

/** Grouped by rule, the commonest first, and then the totals. */
export function describeReplay(count: number, flagged: readonly FlaggedLine[], mayCopy: number, all?: boolean): string {
  const groups = groupBy(flagged, ({ verdict, rule }) => `${verdict} ${rule}`);
  const blocked = total(flagged.filter(({ verdict }) => verdict === "block"));
  const asked = total(flagged) - blocked;
  return [
    ...[...groups.values()].sort((a, b) => total(b) - total(a)).map((lines) => describeGroup(lines, all)),
    ...(mayCopy > 0
      ? [`Would keep a copy, if the files exist nowhere else, for ${grouped(mayCopy)} of the silent lines.`]
      : []),
    `Of ${grouped(count)} lines: ${grouped(count - asked - blocked)} silent, ${grouped(asked)} asked, ${grouped(blocked)} blocked.`,
  ].join("\n\n");
}
