import type { Invocation } from "../syntax/shell/invocation.ts";
import type { Effect } from "./effect.ts";
import type { JudgedTarget } from "./target.ts";

export type Verdict = "allow" | "ask" | "block";

/** Files that a line would take, and that may exist nowhere else. The guard keeps a copy of them if it can. */
export interface AtStake {
  /** Files, links and whole folders. Absolute, with no link before the last name. See base/os/file-names.ts. */
  readonly paths: readonly string[];
  /** What lies inside those folders and needs no copy, such as `node_modules`. */
  readonly except?: readonly string[];
  /** A deletion that was copied gets a note. What is shredded is never copied, and its earlier copies are dropped. */
  readonly change: "deleted" | "overwritten" | "shredded";
  /** What changes in the finding if no copy can be kept. The policy then has its say on the result. */
  readonly ifNoCopy?: Partial<Pick<Finding, "rule" | "verdict" | "reason" | "detail" | "advice">>;
}

/** The terminal's status bar shows little more. */
export const LONGEST_REASON = 59;

/** One rule's objection to one part of a line. */
export interface Finding {
  /** `family.name` */
  readonly rule: string;
  readonly verdict: Verdict;
  /** The consequence, in under 60 ASCII characters. */
  readonly reason: string;
  readonly detail?: string;
  readonly advice?: string;
  /** Of one rule's findings, the heaviest is named first. */
  readonly weight?: number | undefined;
  /** A whole line to run instead. It is offered only if the rules allow it. */
  readonly suggestion?: string;
  /** The suggestion is no preview, so the rest of the line may follow it. */
  readonly suggestsSameJob?: boolean;
  /** It rests on something unknown, such as a variable's value. */
  readonly uncertain?: boolean;
  /**
   * A look-up has shown that nothing is lost for good. This is the note to show, or empty for none. The finding is then
   * let pass, unless a policy sets its verdict or the profile is strict.
   */
  readonly spared?: string | undefined;
  /** A finding whose verdict is allow may have this too. */
  readonly atStake?: AtStake | undefined;
  /**
   * The command may take files that no look-up has worked out, so the line needs a checkpoint. They lie at or under
   * these real paths. With none, they may be anywhere.
   */
  readonly mayTake?: readonly string[] | undefined;
  /** Where the command goes, if that is known. */
  readonly target?: JudgedTarget;
  readonly overwritesDevice?: boolean | undefined;
  readonly isRoutineInScripts?: boolean | undefined;
  readonly guardsSelf?: boolean | undefined;
  /** Neither `[rules]` nor an exception changes its verdict. */
  readonly isFixed?: boolean;
  /** It objects to nothing, and its reason is shown as a note. */
  readonly isNote?: boolean;
  /**
   * What a policy's finding went by, which tells whether the line could be a password: a program that the policy names,
   * the bare text, the line's absence from a list of what may run, or nothing at all.
   */
  readonly restsOn?: "named-program" | "text" | "not-being-listed" | "nothing";
  readonly invocation?: Invocation;
  readonly effect?: Effect;
}

/** The paths that a line means to be gone. */
export const shreddedBy = (findings: readonly Finding[]): string[] => [
  ...new Set(findings.flatMap(({ atStake }) => (atStake?.change === "shredded" ? atStake.paths : []))),
];

const STRICTNESS: Record<Verdict, number> = { allow: 0, ask: 1, block: 2 };

export const isStricter = (a: Verdict, b: Verdict): boolean => STRICTNESS[a] > STRICTNESS[b];

export const letPassIfSpared = (finding: Finding): Finding =>
  finding.spared === undefined || finding.verdict === "block" ? finding : { ...finding, verdict: "allow" };
