import type { Call } from "../syntax/command.ts";
import type { OptionList } from "../syntax/options.ts";
import type { CommandRule } from "./rule.ts";
import type { TargetChange } from "./target.ts";

/** One pattern a line, or a list of them. programs/subcommands/pattern.ts has their form. */
export type Patterns = string | readonly string[];

/** Calls so usual that no model is asked about them. */
export interface Everyday {
  /**
   * - `query` only asks a service. It is complete, and may run as root.
   * - `work` adds something, can be undone, or opens a prompt.
   * - `build` runs the project's code. So does a `tool`, which a `runner` such as `npx` may start too.
   */
  readonly kind: "query" | "work" | "build" | "tool" | "runner";
  /** The only options that they may have. */
  readonly options: OptionList;
  /** What every operand must match. */
  readonly operand: RegExp;
}

interface Calls {
  /** A test only where patterns cannot say it. */
  readonly commands: Patterns | ((call: Call) => boolean);
  /** The options with which they only show what they would do, unless a pattern names its own: `--dry-run|-n`. */
  readonly dryRun?: string;
  /** What production asks about. `nothing` holds over every other row. */
  readonly changes?: TargetChange | "nothing";
  readonly everyday?: Everyday;
  /** As for a whole program. */
  readonly printsNoSecrets?: true | ((call: Call) => boolean);
}

/** A row that asks before its calls, wherever they go. Its `when` narrows the rule, and not what it `changes`. */
export type RuleRow = Calls & Omit<CommandRule, "on" | "verdict">;

/** One row of a program's table. Of those that fit a call, the first rule speaks and the first change counts. */
export type Subcommand = Calls & Partial<RuleRow>;

/** Makes a program's row from its patterns. */
export type RowMaker<Row = Subcommand> = (commands: Calls["commands"], ...more: string[]) => Row;

const rowsOf =
  <Rest extends object>(rest: Rest): RowMaker<Rest & Calls> =>
  (first, ...more) => ({ ...rest, commands: typeof first === "function" ? first : [first, ...more].flat() });

/** A rule that several programs come under, each with commands of its own. */
export const sharedRule = (rule: Omit<RuleRow, "commands">): RowMaker<RuleRow> => rowsOf(rule);

const changing = (changes: Calls["changes"]): RowMaker => rowsOf({ changes });

export const deletes = changing("delete");
export const stops = changing("stop");
export const deploys = changing("deploy");
export const overwrites = changing("overwrite");
export const migrates = changing("migrate");
export const runsTests = changing("test");
export const changesNothing = changing("nothing");

/** Rows that share their options for a dry run. */
export const withDryRun = (dryRun: string, rows: readonly Subcommand[]): Subcommand[] =>
  rows.map((row) => ({ dryRun, ...row }));
