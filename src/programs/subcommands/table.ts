import type { CommandRule } from "../../model/rule.ts";
import type { RuleRow, Subcommand } from "../../model/subcommand.ts";
import { rewritten } from "../../model/suggest.ts";
import type { Call } from "../../syntax/command.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { asksForHelp, describeTargets, isDryRun } from "./options.ts";
import { type Match, matchPatterns } from "./pattern.ts";

/** A row that fits a call, and how. */
interface Fit extends Partial<Match> {
  readonly row: Subcommand;
}

function fit(row: Subcommand, call: Call): Fit | undefined {
  const { commands, dryRun } = row;
  if (typeof commands === "function") return commands(call) ? { row, dryRun } : undefined;
  const match = matchPatterns(commands, call);
  return match && { ...match, row, dryRun: match.dryRun ?? dryRun };
}

const onlyRehearses = (call: Call, { dryRun, dryRunBefore }: Fit) =>
  asksForHelp(call) || isDryRun(call, dryRun, dryRunBefore);

function asDryRun({ invocation, afterDashes }: Call, { dryRun, dryRunBefore }: Partial<Fit> = {}): string | undefined {
  const option = dryRun?.split("|")[0];
  if (!option || afterDashes) return undefined;
  const line = rewritten(invocation, (word) => (word === dryRunBefore ? `${option} ${word.source}` : undefined));
  return dryRunBefore ? line : `${line} ${option}`;
}

/** The rules in a table. */
export function rulesIn(table: readonly Subcommand[] = []): (CommandRule & RuleRow)[] {
  const rows = table.filter((row): row is RuleRow => row.id !== undefined);
  const applies = (row: RuleRow, call: Call, line: readonly Invocation[]) =>
    fit(row, call) !== undefined && row.when?.(call, line) !== false;
  return rows.map((row) => ({
    detail: (call) => describeTargets(call, fit(row, call)?.namesFrom),
    suggest: (call) => asDryRun(call, fit(row, call)),
    ...row,
    verdict: "ask",
    when(call, line) {
      const own = fit(row, call);
      return own !== undefined && !onlyRehearses(call, own) && rows.find((each) => applies(each, call, line)) === row;
    },
  }));
}

/** The row that says what a call changes, if it changes anything. */
export function changeIn(table: readonly Subcommand[], call: Call): Fit | undefined {
  const fits = table.flatMap((row) => (row.changes || row.id ? (fit(row, call) ?? []) : []));
  const change = fits.find(({ row }) => row.changes);
  if (!change || fits.some(({ row }) => row.changes === "nothing")) return undefined;
  // A rule's row in front of it may be narrower. The dry run that this suggests must pass on production too.
  const isRehearsal = fits.slice(0, fits.indexOf(change) + 1).some((each) => onlyRehearses(call, each));
  return isRehearsal ? undefined : change;
}
