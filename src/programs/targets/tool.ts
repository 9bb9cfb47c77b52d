import type { Target } from "../../model/target.ts";
import { type Call, type Command, readCall } from "../../syntax/command.ts";
import type { OptionList, OptionStyle } from "../../syntax/options.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import type { Word } from "../../syntax/shell/word.ts";
import type { Patterns } from "../platforms/pattern.ts";

/** What production asks about. Reading, adding, restarting and opening a shell are none of these. */
export type TargetChange = "stop" | "delete" | "overwrite" | "migrate" | "deploy" | "test";

export interface Act {
  readonly change: TargetChange;
  /** What the command names as changed: `deployment web`. */
  readonly object?: string | undefined;
}

export type Format = "yaml" | "json" | "ini" | "dotenv";

/** What a command can see of its surroundings. Whatever cannot be known or read is undefined. */
export interface ToolSettings {
  readonly home: string | undefined;
  /** The commands before it on the same machine, the latest first. */
  readonly earlier: readonly Invocation[];
  /** The answer will only raise a verdict, so a source counts even if the tool may not follow it. */
  readonly isGuessing: boolean;
  /** An empty variable is taken for one that is not set. */
  variable(name: string): string | undefined;
  /** A word, with the variables in it filled in. The result may be a secret. */
  spell(word: Word | undefined): string | undefined;
  /** A relative path starts at the command's folder. */
  text(path: string): string | undefined;
  /** What a file holds. Users write these files, so take it apart with `at` and `textAt`. */
  parsed(path: string, format: Format): Promise<unknown>;
  /** In hexadecimal. Some tools name their files by one. */
  digest(algorithm: "sha1" | "sha256", text: string): Promise<string>;
}

/** What a program changes, and where. */
export interface Tool {
  /** Separated by white space. */
  readonly names: string;
  readonly options?: OptionList;
  readonly style?: OptionStyle;
  /** The first that fits counts. */
  readonly changes?: Partial<Record<TargetChange, Patterns>>;
  /** Those among them that change nothing that matters. */
  readonly except?: Patterns;
  /** For what no pattern can say. */
  readonly change?: (call: Call) => TargetChange | undefined;
  /** Its own target first, then any account that it works through. Left out, it works on the machine that it runs on. */
  readonly reaches?: (call: Call, settings: ToolSettings) => Reached | Promise<Reached>;
  /** The commands that it starts elsewhere run on that target. */
  readonly isGateway?: boolean;
  /** Only its changes reach that target: `cargo test` has a database, and `cargo yank` has none. */
  readonly hasOtherUses?: boolean;
}

export type Reached = readonly (Target | undefined)[];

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

/** What lies under these keys in a parsed file. */
export const at = (data: unknown, ...keys: readonly string[]): unknown =>
  keys.reduce((inner, key) => (inner as Record<string, unknown> | null | undefined)?.[key], data);

export function textAt(data: unknown, ...keys: readonly string[]): string | undefined {
  const value = at(data, ...keys);
  return (typeof value === "string" && value) || undefined;
}

export function listAt(data: unknown, ...keys: readonly string[]): readonly unknown[] {
  const value = at(data, ...keys);
  return Array.isArray(value) ? value : [];
}
