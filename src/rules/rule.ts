import type { Effect } from "../effects/effect.ts";
import type { Verdict } from "../engine/finding.ts";
import type { Call, Command } from "../shell/command.ts";

/** What the reference shows of a rule. */
export interface RuleInfo {
  /** `family.name`. Policies and logs refer to it, so it never changes. */
  readonly id: string;
  readonly verdict: Exclude<Verdict, "allow">;
  /** The consequence, in under 60 ASCII characters. */
  readonly reason: string;
  readonly advice?: string;
  /** Lines that it flags, typed in `/home/dev/project`. */
  readonly matches: readonly string[];
  /** Lines close to those that every rule allows. */
  readonly ignores?: readonly string[];
}

interface Logic<Subject> extends RuleInfo {
  when?(subject: Subject): boolean;
  detail?(subject: Subject): string | undefined;
  /** Whether the finding rests on something that the line does not show. */
  uncertain?(subject: Subject): boolean;
}

export interface CommandRule extends Logic<Call> {
  readonly on: Command | readonly Command[];
  /** Source for a safer command, to stand in the line in place of this one. See suggest.ts. */
  suggest?(call: Call): string | undefined;
}

type EffectOf<Kind extends Effect["kind"]> = Extract<Effect, { kind: Kind }>;

export interface EffectRule<Subject extends Effect = Effect> extends Logic<Subject> {
  readonly on: Subject["kind"];
  /** A whole line to run instead. */
  suggest?(effect: Subject, line: string): string | undefined;
}

export type Rule = CommandRule | EffectRule;

export const rule = (definition: CommandRule): Rule => definition;

/** Of the rules on one kind of effect in a group, only the first that applies speaks: put the gravest first. */
export const effectRule = <Kind extends Effect["kind"]>(definition: EffectRule<EffectOf<Kind>> & { on: Kind }): Rule =>
  definition as EffectRule;

/** Rules that are built only when a line needs them, since every start of a handler pays for what is built. */
export interface RuleGroup {
  /** The programs that its rules are on, and `@kind` for each kind of effect, separated by white space or `|`. */
  readonly triggers: string;
  readonly build: () => readonly Rule[];
}

export const group = (triggers: string, build: RuleGroup["build"]): RuleGroup => ({ triggers, build });
