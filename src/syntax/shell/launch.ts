import { command, readCall } from "../command.ts";
import { LEADING, type OptionList } from "../options.ts";
import type { Knowledge } from "./frame.ts";
import type { Invocation, Setting } from "./invocation.ts";
import type { Word } from "./word.ts";

export interface LaunchSetting {
  readonly elevated?: boolean;
  readonly machine?: Setting["machine"];
  readonly mounts?: Setting["mounts"];
  readonly cwd?: Word | undefined;
  /** It runs in the calling shell: at once, or when that ends. */
  readonly shell?: "same" | "at-exit";
  /** The starter has used up standard input. */
  readonly takesStdin?: boolean;
  /** What it prints is not the starter's output. */
  readonly isAside?: boolean;
}

interface WordsLaunch extends LaunchSetting {
  readonly words: readonly Word[];
  readonly assignments?: ReadonlyMap<string, Word>;
}

interface ScriptLaunch extends LaunchSetting {
  /** Shell source, in marked form. */
  readonly script: string;
  /** `$1` and onwards. */
  readonly args?: readonly Word[] | undefined;
}

/** What one command starts: another command, or shell code. */
export type Launch = WordsLaunch | ScriptLaunch;

export type Unwrapper = (invocation: Invocation, known: Knowledge) => readonly Launch[];

/** What follows a subcommand and its options, or nothing under another subcommand. */
export const operandsBehind = (subcommand: string, options: OptionList, invocation: Invocation): readonly Word[] =>
  readCall(command(invocation.program, options, LEADING).sub(subcommand), invocation)?.operands ?? [];

export const asCommand = (words: readonly Word[], setting?: LaunchSetting): Launch[] =>
  words.length > 0 ? [{ ...setting, words }] : [];

/** Words that get joined with spaces and handed to a shell, as by `ssh` and `eval`. */
export const asScript = (words: readonly Word[], setting?: LaunchSetting): Launch[] =>
  words.length > 0 ? [{ ...setting, script: words.map((word) => word.marked).join(" ") }] : [];
