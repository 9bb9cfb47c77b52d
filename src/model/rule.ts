import type { Call, Command } from "../syntax/command.ts";
import type { Invocation } from "../syntax/shell/invocation.ts";
import type { Effect } from "./effect.ts";
import type { Verdict } from "./finding.ts";

/** What the reference shows of a rule. */
export interface RuleInfo {
  /** `family.name`. Policies and logs refer to it, so it never changes. */
  readonly id: string;
  readonly verdict: Exclude<Verdict, "allow">;
  /** The consequence, in under 60 ASCII characters. */
  readonly reason: string;
  readonly advice?: string;
  /** It guards secondlook itself, so an agent cannot be let past it. */
  readonly guardsSelf?: boolean;
  /** Scripts are written to do this, so only a typed command gets a question. */
  readonly isRoutineInScripts?: boolean;
  /** Lines that it flags, typed in `/home/dev/project`. */
  readonly matches: readonly string[];
  /** Lines close to those that every rule allows. */
  readonly ignores?: readonly string[];
}

interface Logic<Judged> extends RuleInfo {
  detail?(judged: Judged): string | undefined;
  /** Whether the finding rests on something that the line does not show. */
  uncertain?(judged: Judged): boolean;
  /** Its suggestion does the command's job in a safer way. Any other is a preview, and the line is ended behind it. */
  readonly suggestsSameJob?: boolean;
}

export interface CommandRule extends Logic<Call> {
  /** Left out, it is the program that the rule belongs to. */
  readonly on?: Command | readonly Command[];
  /** The command's effect of this kind is all that the rule objects to, so a look-up of it may spare the finding. */
  readonly about?: Effect["kind"];
  /** `line` is every command on the line, this one too. */
  when?(call: Call, line: readonly Invocation[]): boolean;
  /** It wipes the devices that it names, and so must not be aimed at one that is mounted. */
  overwritesDevice?(call: Call): boolean;
  /** Source for a safer command, to stand in the line in place of this one. See suggest.ts. */
  suggest?(call: Call): string | undefined;
}

/** Of the rules on one kind of effect, only the first that applies speaks: put the gravest first. */
export interface EffectRule<Judged extends Effect = Effect> extends Logic<Judged> {
  /**
   * It objects only to losing the files that are there, so it is spared where there are none worth keeping. With
   * `counted`, their number says more than its own reason does.
   */
  readonly loss?: "counted" | "described";
  weight?(effect: Judged): number;
  when?(effect: Judged): boolean;
  /** A whole line to run instead. */
  suggest?(effect: Judged, line: string): string | undefined;
}

export const rule = (definition: CommandRule): CommandRule => definition;
