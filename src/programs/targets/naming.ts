import type { Target, Targeting, ToolSettings } from "../../model/target.ts";
import { type Call, type Command, readCall } from "../../syntax/command.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";

// What the programs' descriptions use to find their targets.

export const ifChanging: Targeting["reachesIf"] = (_, change) => change !== undefined;

type Name = string | undefined;

/** A target that is shown by `parts`, and also known by `others`. Undefined if nothing is known of it. */
export function target(kind: Target["kind"], parts: readonly Name[], others: readonly Name[] = []): Target | undefined {
  const known = (names: readonly Name[]) => names.flatMap((name) => name || []);
  const aliases = known([...parts, ...others]);
  return aliases[0] ? { kind, name: known(parts).join("/") || aliases[0], aliases } : undefined;
}

export const throwaway = (found: Target | undefined, isThrowaway = true): Target | undefined =>
  found && { ...found, isThrowaway };

export const hint = (found: Target | undefined): Target | undefined =>
  found && { ...found, isHint: true, isThrowaway: false };

/** The first of these variables that is set. */
export const variableAmong = (settings: ToolSettings, names: readonly string[]): string | undefined =>
  names.map(settings.variable).find(Boolean);

/** A command that chooses a target for those behind it, and how to read what it chooses. */
export type Switch = readonly [Command, (call: Call, settings: ToolSettings) => string | undefined];

/** Stands for a choice that the line does not show. Like any name with a `$`, it is never shown itself. */
export const UNKNOWN_CHOICE = "$?";

/** What the latest of these commands on the line has chosen. */
export function switchedTo(settings: ToolSettings, switches: readonly Switch[]): string | undefined {
  for (const invocation of settings.earlier) {
    for (const [command, choice] of switches) {
      const call = command.programs.includes(invocation.program) ? readCall(command, invocation) : undefined;
      const chosen = call && choice(call, settings);
      if (chosen) return chosen;
    }
  }
  return undefined;
}

export const byOperand: Switch[1] = ({ operands }, { spell }) => spell(operands[0]);

export const byOption =
  (name: string): Switch[1] =>
  ({ flags }, { spell }) =>
    spell(flags.value(name));

/** The wrapper with one of these names that starts a command. */
export function startedBy({ parent }: Invocation, programs: readonly string[]): Invocation | undefined {
  return !parent || programs.includes(parent.program) ? parent : startedBy(parent, programs);
}
