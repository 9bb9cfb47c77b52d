import type { Syntax } from "./parse.ts";
import type { Span, Stream, Word } from "./word.ts";

/** A node of the parsed line, and those around it. */
export interface Position {
  readonly node: Syntax.SyntaxNode;
  readonly outer: Position | undefined;
  /** `set -e` is in force. */
  readonly stopsOnError: boolean;
}

export interface Redirect {
  readonly mode: "read" | "replace" | "append";
  readonly target: Word;
}

/**
 * Whether a run of a script gets to a command. `guarded`: if some command succeeds, or for each item of a list.
 * `optional`: with certain settings, or when something has failed.
 */
export type Certainty = "certain" | "guarded" | "optional";

/** The file, recipe or package script that a command stands in. */
export interface Script {
  /** For messages: `deploy.sh`, `Makefile's clean`. */
  readonly name: string;
  /** 1 if the line itself starts it. */
  readonly depth: number;
  readonly reach: Certainty;
  /** Only of code in another language than the shell's. */
  readonly text?: string;
}

/** Where, and as whom, a command runs. */
export interface Setting {
  /** The folder after any `cd` on the line; undefined when it cannot be known. */
  readonly cwd: string | undefined;
  /** Set when a `cd` before it may have failed without stopping the line: the folder it would then run in. */
  readonly cwdIfCdFails: string | undefined;
  /** Under `sudo` or its kin. */
  readonly elevated: boolean;
  /** Local facts hold only for `local`. */
  readonly machine: "local" | "remote" | "container";
  /** What `~` is taken to be for another user, or on another machine. Undefined for the line's own user. */
  readonly home?: string | undefined;
  /** Undefined for what is typed. */
  readonly script?: Script | undefined;
  /** In a container that is made for this one command: the folders that outlive it. */
  readonly mounts?: readonly string[] | undefined;
}

/** One program run. A wrapper and the command that it starts are two invocations. */
export interface Invocation extends Setting {
  /** The name without its folder; empty when it is unknown, or for a bare assignment or redirect. */
  readonly program: string;
  readonly name: Word | undefined;
  readonly args: readonly Word[];
  /** Variables set for it: `A=1 cmd`, `env A=1 cmd`, or by a bare assignment. */
  readonly assignments: ReadonlyMap<string, Word>;
  readonly redirects: readonly Redirect[];
  readonly position?: Position | undefined;
  readonly stdin: Stream | undefined;
  /** The wrapper, shell or interpreter that starts it. */
  readonly parent: Invocation | undefined;
  /** Where its words stand in the typed line; undefined inside a string such as that of `sh -c`. */
  readonly span: Span | undefined;
}

/** The commands that started this one, the nearest first. */
export const startersOf = ({ parent }: Invocation): Invocation[] => (parent ? [parent, ...startersOf(parent)] : []);
