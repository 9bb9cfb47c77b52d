import type { Program } from "../../model/program.ts";
import type { Act } from "../../model/target.ts";
import type { Call } from "../../syntax/command.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { describedCall } from "../look-up.ts";
import { leadingOperands } from "../subcommands/operands.ts";
import { changeIn } from "../subcommands/table.ts";

const MOST_NAMED = 3;

/** The operands from `start` on, if they are few and plain. Any others may hold a secret. */
function objectFrom(start: number, call: Call): string | undefined {
  const names = leadingOperands(call)
    .slice(start)
    .flatMap(({ word, mayBeValue }) => (mayBeValue ? [] : word.text));
  return names.length <= MOST_NAMED && names.every((name) => /^[\w./@,-]+$/.test(name)) ? names.join(" ") : undefined;
}

function actOf({ subcommands = [] }: Program, call: Call): Act | undefined {
  const { row, namesFrom } = changeIn(subcommands, call) ?? {};
  const change = row?.changes;
  if (!change || change === "nothing") return undefined;
  const isNamed = namesFrom !== undefined && (change === "stop" || change === "delete");
  return { change, object: isNamed ? objectFrom(namesFrom, call) : undefined };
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
  const act = actOf(program, call);
  const reaches = program.reachesIf?.(call, act?.change) === false ? undefined : program.reaches;
  return { call, act, reaches, isGateway: program.isGateway };
}
