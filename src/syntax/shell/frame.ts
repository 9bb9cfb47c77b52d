import type { DiskView } from "../../base/disk.ts";
import { type Budget, checkDepth } from "../../base/limits.ts";
import type { Holes } from "./holes.ts";
import type { Certainty, Invocation, Position, Setting } from "./invocation.ts";
import type { Launch } from "./launch.ts";
import type { Syntax } from "./parse.ts";
import type { Scope } from "./scope.ts";
import type { Stream } from "./word.ts";

/** What a line has shown so far. Programs' descriptions read it, and add to it. */
export interface Knowledge {
  readonly home: string;
  readonly disk?: DiskView | undefined;
  /** The value that a variable had before the line, if that is known. */
  inherited(name: string): string | undefined;
  readonly holes: Holes;
  readonly budget: Budget;
  /** What the line itself has put into files, by path. */
  readonly files: Map<string, Stream>;
  /** Paths that hold nothing at this point: a test has said so, or the file was moved away. */
  readonly absent: Set<string | undefined>;
  /** The folders that a download was unpacked into, and whether the line named each for it. */
  readonly unpacked: Map<string, boolean>;
  /** The aliases that the line has defined, in marked form. Git's are under `git NAME`. */
  readonly aliases: Map<string, string>;
}

export interface Observer {
  /** Told of each command. Answers with what the command starts in turn. */
  invoked(invocation: Invocation): readonly Launch[];
  /** The lines of a script that are worth reading. */
  skim(script: string): string;
  /** What a command prints. */
  outputOf(invocation: Invocation): Stream | undefined;
  /** A function starts copies of itself side by side. */
  multiplied(invocation: Invocation): void;
  /** Asked once, with a nameless stand-in for the program that may be reading the line. */
  readAsOtherLanguage(invocation: Invocation): readonly Launch[];
  /** Told what the line as a whole prints. */
  printed(output: Stream | undefined): void;
}

export interface ShellFunction {
  readonly body: Syntax.Function["body"];
  readonly definedIn: Frame;
  state: "uncalled" | "running" | "called";
  /** How often a branch that may never run has called it. */
  optionalCalls: number;
}

/** The state of the walk over one line. */
export interface Walk extends Knowledge {
  readonly observer: Observer;
  readonly errors: string[];
  readonly functions: Map<string, ShellFunction>;
  /** Work for the end of the line: traps, and functions that nothing called. */
  readonly deferred: (() => void)[];
  /** Walks a node, or a script's text, and gives what it prints. */
  run(code: Syntax.SyntaxNode | string, frame: Frame): Stream | undefined;
}

/** The surroundings of one node. */
export interface Frame extends Pick<Setting, "elevated" | "machine" | "home" | "mounts" | "script"> {
  readonly walk: Walk;
  readonly scope: Scope;
  readonly stdin: Stream | undefined;
  readonly parent: Invocation | undefined;
  readonly position?: Position | undefined;
  readonly depth: number;
  /** Add it to a node's position to get the place in the typed line; undefined inside a string. */
  readonly offset: number | undefined;
  /** How often the loops around it repeat it. */
  readonly repeats?: number;
  /** In a pipeline or the background. */
  readonly concurrent: boolean;
}

export function nested(frame: Frame, changes?: Partial<Frame>): Frame {
  checkDepth(frame.depth + 1);
  return { ...frame, ...changes, depth: frame.depth + 1 };
}

const CERTAINTIES: readonly Certainty[] = ["certain", "guarded", "optional"];

const lesserReach = (a: Certainty, b: Certainty): Certainty =>
  CERTAINTIES.indexOf(a) > CERTAINTIES.indexOf(b) ? a : b;

/** The frame for a branch of a script. It runs no more surely than `reach`, or than the code around it. */
export const reached = (frame: Frame, reach: Certainty): Frame =>
  frame.script ? { ...frame, script: { ...frame.script, reach: lesserReach(frame.script.reach, reach) } } : frame;

/** Walks code that may or may not run. */
export function runBranch(node: Syntax.SyntaxNode, frame: Frame): Stream | undefined {
  const branch = subshell(frame);
  const output = frame.walk.run(node, branch);
  frame.scope.merge(branch.scope, frame.walk.holes);
  return output;
}

export const subshell = (frame: Frame): Frame => nested(frame, { scope: frame.scope.fork() });
