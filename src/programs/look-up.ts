import { HOMES } from "#programs";
import { oncePer, remembered } from "../base/memory.ts";
import { lists } from "../base/names.ts";
import type { Home, Program } from "../model/program.ts";
import type { CommandRule } from "../model/rule.ts";
import { type Call, type Command, command, parseCall } from "../syntax/command.ts";
import { readingsOf } from "../syntax/readings.ts";
import type { Invocation } from "../syntax/shell/invocation.ts";
import type { Word } from "../syntax/shell/word.ts";
import { actingArgument } from "./only-reads.ts";
import { rulesIn } from "./subcommands/table.ts";

const programsIn = ([, load]: Home): readonly Program[] => [load().default].flat();

/** Slow: not for a handler's everyday path. */
export const allPrograms = (): Program[] => HOMES.flatMap(programsIn);

function named(name: string): Program | undefined {
  const home = HOMES.find(([, , names]) => lists(names, name));
  return home && programsIn(home).find(({ names }) => names.includes(name));
}

/** How a program's arguments are read. */
export const commandOf = oncePer(({ names, options, style }: Program) => command(names, options, style));

/** `mkfs.ext4` is described as `mkfs.*`. */
const withAnySuffix = (name: string) => name.replace(/(?<=.)\..*/s, ".*");

/** `python3.12`. Behind any other name than that of a program which runs something, a number makes it another word. */
function namedWithVersion(name: string): Program | undefined {
  const program = /\d$/.test(name) ? named(name.replace(/[\d.]{0,7}\d$/, "")) : undefined;
  return program?.runs || program?.launches ? program : undefined;
}

const namedExactly = (name: string) => named(name) ?? (name.includes(".") ? named(withAnySuffix(name)) : undefined);

export const programNamed = remembered((name) => namedExactly(name) ?? namedWithVersion(name));

/** A program's description, and the invocation as that reads it. */
export function describedCall(invocation: Invocation): { program: Program; call: Call } | undefined {
  const program = programNamed(invocation.program);
  const call = program && parseCall(commandOf(program), invocation);
  return call && { program, call };
}

/** The same for each way to read its unknown options, the usual one first. */
export function describedReadings(invocation: Invocation): { program: Program; call: Call }[] {
  const usual = describedCall(invocation);
  return usual ? readingsOf(usual.call).map((call) => ({ ...usual, call })) : [];
}

/** The files whose content a command prints, whole or changed. */
export function filesRead(invocation: Invocation): readonly Word[] {
  const described = describedCall(invocation);
  return described?.program.reads?.(described.call) ?? [];
}

/** For a command that fetches from the network, the files that it saves. */
export function filesDownloaded(invocation: Invocation): readonly Word[] | undefined {
  const described = describedCall(invocation);
  return described?.program.downloads?.(described.call);
}

/** A rule, with the commands that it is on. */
export interface BoundRule extends CommandRule {
  readonly on: readonly Command[];
}

export const rulesOf = oncePer((program: Program): readonly BoundRule[] => {
  const own = commandOf(program);
  const rules = [...rulesIn(program.subcommands), ...(program.rules?.(own) ?? [])];
  return rules.map((rule) => ({ ...rule, on: [rule.on ?? own].flat() }));
});

/** The rules on a program. */
export const rulesOn = remembered((name): readonly BoundRule[] => {
  const program = namedExactly(name);
  return program ? rulesOf(program) : [];
});

export const hasRules = (name: string): boolean => rulesOn(name).length > 0;

/** Whether a command's description says that, with these arguments, it changes nothing. Its redirects still may. */
export function onlyReads(invocation: Invocation): boolean {
  const { program, call } = describedCall(invocation) ?? {};
  if (!program?.onlyReads || !call) return !invocation.name;
  return program.onlyReads === true || actingArgument(program.onlyReads, call, commandOf(program)) === undefined;
}
