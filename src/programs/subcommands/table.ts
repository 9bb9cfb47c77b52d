import type { CommandRule } from "../../model/rule.ts";
import { rewritten } from "../../model/suggest.ts";
import type { Call } from "../../syntax/command.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { asksForHelp, describeTargets, isDryRun } from "./options.ts";
import { isExcused, type Match, matchPatterns, type Patterns } from "./pattern.ts";

/** A rule that asks before the commands that it lists. */
export interface Row extends Omit<CommandRule, "on" | "verdict"> {
  readonly commands: Patterns;
  /** Those among them that are harmless. */
  readonly except?: Patterns;
}

function withDryRun({ invocation, afterDashes }: Call, match: Match | undefined): string | undefined {
  const option = match?.dryRun?.split("|")[0];
  if (!option || afterDashes) return undefined;
  const before = match?.dryRunBefore;
  const line = rewritten(invocation, (word) => (word === before ? `${option} ${word.source}` : undefined));
  return before ? line : `${line} ${option}`;
}

/** Rules for tools whose danger is a subcommand. Only the first row that applies speaks: put the gravest first. */
export function table(...rows: readonly Row[]): (CommandRule & Row)[] {
  function speaker(call: Call, line: readonly Invocation[]): Row | undefined {
    for (const row of rows) {
      const match = matchPatterns(row.commands, call);
      if (!match || isExcused(row.except, call) || row.when?.(call, line) === false) continue;
      return asksForHelp(call) || isDryRun(call, match.dryRun, match.dryRunBefore) ? undefined : row;
    }
    return undefined;
  }
  return rows.map((row) => ({
    detail: (call) => describeTargets(call, matchPatterns(row.commands, call)?.namesFrom),
    ...row,
    verdict: "ask",
    when: (call, line) => matchPatterns(row.commands, call) !== undefined && speaker(call, line) === row,
    suggest: (call) => row.suggest?.(call) ?? withDryRun(call, matchPatterns(row.commands, call)),
  }));
}
