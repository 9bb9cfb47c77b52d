import { LimitReached } from "../../base/limits.ts";
import { type Certainty, type Invocation, type Script, type Setting, startersOf } from "./invocation.ts";
import { dropPrefix, quote, textsOf, type Word } from "./word.ts";

export interface LaunchSetting {
  readonly elevated?: boolean;
  /** It gets this user's `$HOME`. With `isLogin`, it starts in that folder too. */
  readonly user?: string | undefined;
  readonly isLogin?: boolean;
  readonly machine?: Setting["machine"];
  readonly mounts?: Setting["mounts"];
  readonly cwd?: Word | undefined;
  /** The script that it stands in, if that is not the starter's. */
  readonly within?: Script | undefined;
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
  /** `$0`, and what else its starter sets, in marked form. */
  readonly variables?: ReadonlyMap<string, string>;
}

/** What one command starts: another command, or shell code. */
export type Launch = WordsLaunch | ScriptLaunch;

export const asCommand = (words: readonly Word[], setting?: LaunchSetting): Launch[] =>
  words.length > 0 ? [{ ...setting, words }] : [];

/** Words that get joined with spaces and handed to a shell, as by `ssh` and `eval`. */
export const asScript = (words: readonly Word[], setting?: LaunchSetting): Launch[] =>
  words.length > 0 ? [{ ...setting, script: words.map((word) => word.marked).join(" ") }] : [];

/** A command that may have `NAME=value` words in front. */
export function withAssignments(words: readonly Word[], setting?: LaunchSetting): Launch[] {
  const assignments = new Map<string, Word>();
  for (const [at, word] of words.entries()) {
    const name = /^(\w+)=/.exec(word.marked)?.[1];
    if (!name) return [{ ...setting, assignments, words: words.slice(at) }];
    assignments.set(name, dropPrefix(word, name.length + 1));
  }
  return [];
}

/** An alias's text with the arguments behind it, as shell source. */
export const withArguments = (alias: string, args: readonly Word[]): string =>
  [alias, ...args.map((word) => (word.kind === "glob" ? word.marked : quote(word.marked)))].join(" ");

const DEEPEST_SCRIPT = 12;

const spelled = ({ name, args, cwd }: Invocation) => JSON.stringify([cwd, name?.marked, textsOf(args)]);

/** A script that starts itself in the same way again would show nothing new. */
const startsItself = (invocation: Invocation) =>
  startersOf(invocation).some(
    (starter) => starter.script !== invocation.script && spelled(starter) === spelled(invocation),
  );

/** Where a script that this command starts would stand. Undefined if it is not to be read. */
export function scriptStartedBy(
  invocation: Invocation,
  name: string,
  reach: Certainty = "certain",
): Script | undefined {
  const { script, machine } = invocation;
  if (machine !== "local" || script?.reach === "optional" || startsItself(invocation)) return undefined;
  const depth = (script?.depth ?? 0) + 1;
  if (depth > DEEPEST_SCRIPT) throw new LimitReached(`${DEEPEST_SCRIPT} scripts that start each other`);
  return { name, depth, reach: reach === "certain" ? (script?.reach ?? reach) : reach };
}
