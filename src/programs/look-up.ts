import { HOMES } from "#programs";
import { oncePer, remembered } from "../base/memory.ts";
import { lists } from "../base/names.ts";
import type { Family, Program } from "../model/program.ts";
import type { CommandRule } from "../model/rule.ts";
import { type Call, type Command, command, parseCall } from "../syntax/command.ts";
import { otherReadings } from "../syntax/readings.ts";
import type { Invocation } from "../syntax/shell/invocation.ts";
import type { Word } from "../syntax/shell/word.ts";
import { actingArgument } from "./only-reads.ts";

const isFamily = (home: Program | Family): home is Family => typeof home.names === "string";

const describing = remembered((name) =>
  HOMES.flatMap(([, load, names]) => (lists(names, name) ? load().default : [])).filter((home) =>
    isFamily(home) ? lists(home.names, name) : home.names.includes(name),
  ),
);

const named = (name: string) => describing(name).find((home): home is Program => !isFamily(home));

/** Slow: not for a handler's everyday path. */
export const allPrograms = () => HOMES.flatMap(([, load]) => load().default);

/** How a program's arguments are read. */
export const commandOf = oncePer(({ names, options, style }: Program) => command(names, options, style));

/** `mkfs.ext4` is described as `mkfs.*`. */
const withAnySuffix = (name: string) => name.replace(/(?<=.)\..*/s, ".*");

/** Also with a version behind its name, as in `python3.12`. */
export const programNamed = remembered((name) => {
  const spellings = new Set([name, name.replace(/[\d.]{0,7}\d$/, ""), withAnySuffix(name)]);
  for (const spelling of spellings) {
    const program = named(spelling);
    if (program) return program;
  }
  return undefined;
});

/** A program's description, and the invocation as that reads it. */
export function describedCall(invocation: Invocation): { program: Program; call: Call } | undefined {
  const program = programNamed(invocation.program);
  const call = program && parseCall(commandOf(program), invocation);
  return call && { program, call };
}

/** The same for each way to read its unknown options, the usual one first. */
export function describedReadings(invocation: Invocation): { program: Program; call: Call }[] {
  const usual = describedCall(invocation);
  return usual ? [usual, ...otherReadings(usual.call).flatMap((reading) => describedCall(reading) ?? [])] : [];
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

export const rulesOf = oncePer(
  (home: Program | Family): readonly CommandRule[] =>
    (isFamily(home) ? home.rules() : home.rules?.(commandOf(home))) ?? [],
);

function rulesNaming(name: string): BoundRule[] {
  const program = named(name);
  const own = program ? commandOf(program) : command(name);
  const homes = [program ?? [], describing(name).filter(isFamily)].flat();
  return homes.flatMap(rulesOf).flatMap((rule) => {
    const on = [rule.on ?? own].flat().filter(({ programs }) => programs.includes(name));
    return on.length > 0 ? { ...rule, on } : [];
  });
}

/** The rules on a program. */
export const rulesOn = remembered((name): readonly BoundRule[] => {
  const rules = rulesNaming(name);
  return rules.length === 0 && name.includes(".") ? rulesNaming(withAnySuffix(name)) : rules;
});

export const hasRules = (name: string): boolean => rulesOn(name).length > 0;

/** Whether a command's description says that, with these arguments, it changes nothing. Its redirects still may. */
export function onlyReads(invocation: Invocation): boolean {
  const { program, call } = describedCall(invocation) ?? {};
  if (!program?.onlyReads || !call) return !invocation.name;
  return program.onlyReads === true || actingArgument(program.onlyReads, call, commandOf(program)) === undefined;
}
