import type { Program } from "../../model/program.ts";
import type { Act, Changes, TargetChange } from "../../model/target.ts";
import type { Call } from "../../syntax/command.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { describedCall } from "../look-up.ts";
import { leadingOperands } from "../subcommands/operands.ts";
import { asksForHelp, isDryRun } from "../subcommands/options.ts";
import { isExcused, matchPatterns } from "../subcommands/pattern.ts";

const MOST_NAMED = 3;

/** The operands from `start` on, if they are few and plain. Any others may hold a secret. */
function objectFrom(start: number, call: Call): string | undefined {
  const names = leadingOperands(call)
    .slice(start)
    .flatMap(({ word, mayBeValue }) => (mayBeValue ? [] : word.text));
  return names.length <= MOST_NAMED && names.every((name) => /^[\w./@,-]+$/.test(name)) ? names.join(" ") : undefined;
}

function changeBy({ except, dryRun, ...changes }: Changes, call: Call): Act | undefined {
  for (const [change, calls] of Object.entries(changes)) {
    const match = typeof calls === "string" ? matchPatterns(calls, call) : undefined;
    if (typeof calls === "string" ? !match : !calls(call)) continue;
    if (asksForHelp(call) || isDryRun(call, match?.dryRun ?? dryRun, match?.dryRunBefore) || isExcused(except, call))
      return undefined;
    const isNamed = match && (change === "stop" || change === "delete");
    return { change: change as TargetChange, object: isNamed ? objectFrom(match.namesFrom, call) : undefined };
  }
  return undefined;
}

/** What one call of a program changes, and how to find where. */
export interface Use extends Pick<Program, "reaches" | "isGateway"> {
  readonly call: Call;
  readonly act: Act | undefined;
}

export function useOf(invocation: Invocation): Use | undefined {
  const described = describedCall(invocation);
  if (!described) return undefined;
  const { call, program } = described;
  const act = program.changes && changeBy(program.changes, call);
  const reaches = program.reachesIf?.(call, act?.change) === false ? undefined : program.reaches;
  return { call, act, reaches, isGateway: program.isGateway };
}
