import type { Family } from "../../model/program.ts";
import { family } from "../../model/program.ts";
import { type CommandRule, rule } from "../../model/rule.ts";
import { rewritten } from "../../model/suggest.ts";
import { type Call, command } from "../../syntax/command.ts";
import type { OptionList } from "../../syntax/options.ts";
import { COMMON_OPTIONS, changesNothing, describeTargets } from "./options.ts";
import { matchPatterns, type Patterns } from "./pattern.ts";

/** A rule that asks before the commands that it lists. */
export interface Row extends Omit<CommandRule, "on" | "verdict"> {
  readonly commands: Patterns;
  /** Those among them that are harmless. */
  readonly except?: Patterns;
}

export interface Table extends Family {
  readonly rows: () => readonly Row[];
}

function match(row: Row, call: Call) {
  const found = matchPatterns(row.commands, call);
  const isSpared =
    !found || changesNothing(call) || matchPatterns(row.except ?? "", call) || row.when?.(call) === false;
  return isSpared ? undefined : found;
}

function withPreview(row: Row, call: Call): string | undefined {
  const preview = match(row, call)?.preview;
  return preview && !call.afterDashes ? `${rewritten(call.invocation, () => undefined)} ${preview}` : undefined;
}

/** Rules for tools whose danger is a subcommand. Only the first row that applies speaks: put the gravest first. */
export function table(tools: string, options: OptionList, rows: Table["rows"]): Table {
  const build = () => {
    const on = command(tools.trim().replace(/\s+/g, "|"), `${COMMON_OPTIONS} ${options}`);
    return rows().map((row, at, all) => {
      const { commands, except, ...info } = row;
      return rule({
        detail: (call) => describeTargets(call, match(row, call)?.namesFrom),
        ...info,
        on,
        verdict: "ask",
        when: (call) => match(row, call) !== undefined && !all.slice(0, at).some((earlier) => match(earlier, call)),
        suggest: (call) => row.suggest?.(call) ?? withPreview(row, call),
      });
    });
  };
  return { ...family(tools, build), rows };
}
