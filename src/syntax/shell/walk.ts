import { limitBehind, MOST_CHARACTERS } from "../../base/limits.ts";
import type { Frame, Knowledge, Observer, Walk } from "./frame.ts";
import { invocationOf, invoke, start } from "./invoke.ts";
import { defineOwnFunctions } from "./own-functions.ts";
import { isTooDeep, parseFragments } from "./parse.ts";
import { Scope } from "./scope.ts";
import { runNode } from "./statements.ts";
import { concatenate } from "./streams.ts";
import { literal, type Stream } from "./word.ts";
import { fromZsh } from "./zsh.ts";

function runAsBash(source: string, frame: Frame): Stream | undefined {
  // The parser's time grows with the square of the heredocs that are open at once.
  if (source.length > 1000) frame.walk.budget.spendText(source.split("<<").length ** 2 / 50);
  let output: Stream | undefined;
  for (const { script, offset, continuesPipe } of parseFragments(source)) {
    const fragment: Frame = {
      ...frame,
      offset: frame.offset === undefined ? undefined : offset,
      stdin: continuesPipe ? { origin: "unseen" } : frame.stdin,
    };
    output = concatenate(output, runNode(script, fragment));
  }
  return output;
}

/** Source that may be in zsh's own syntax is walked both ways. */
function runSource(source: string, frame: Frame): Stream | undefined {
  const { errors } = frame.walk;
  const [errorsBefore, cwd] = [errors.length, frame.scope.cwd];
  const output = runAsBash(source, frame);
  const asZsh = frame.script ? undefined : fromZsh(source, errors.length > errorsBefore);
  if (asZsh) runAsBash(asZsh, { ...frame, scope: new Scope(cwd), offset: undefined });
  return output;
}

export interface WalkResult {
  readonly errors: readonly string[];
  readonly limit: string | undefined;
  /** The folder that the line leaves the shell in. */
  readonly endsIn?: string | undefined;
}

/** The shell as it is before the line. */
export interface Start extends Pick<Frame, "machine" | "elevated"> {
  readonly cwd: string | undefined;
  /** Source that sets its variables. */
  readonly definitions?: string | undefined;
  readonly functions?: Readonly<Record<string, string>> | undefined;
  /** The program that reads the line in the shell's place. */
  readonly foreground?: readonly string[] | undefined;
}

function runLine(line: string, { definitions, functions, foreground }: Start, frame: Frame): Stream | undefined {
  const { observer, deferred } = frame.walk;
  if (foreground) {
    return invoke({ words: foreground.map(literal) }, { ...frame, stdin: { origin: "typed", text: line } });
  }
  const reader = invocationOf({ words: [] }, frame);
  for (const launch of observer.readAsOtherLanguage(reader)) start(launch, reader, frame);
  if (definitions) runSource(definitions, { ...frame, offset: undefined });
  if (functions) defineOwnFunctions(functions, frame);
  // The shell's own functions count only where the line calls them.
  deferred.length = 0;
  return runSource(line, frame);
}

/** Shows the observer every command that a line would run. */
export function walkLine(line: string, before: Start, knowledge: Knowledge, observer: Observer): WalkResult {
  const { cwd, machine, elevated } = before;
  if (line.length > MOST_CHARACTERS) return { errors: [], limit: "1 MiB of text" };
  const walk: Walk = {
    observer,
    errors: [],
    functions: new Map(),
    deferred: [],
    run: (code, frame) => (typeof code === "string" ? runSource(code, frame) : runNode(code, frame)),
    ...knowledge,
  };
  const frame: Frame = {
    walk,
    scope: new Scope(cwd),
    stdin: undefined,
    parent: undefined,
    depth: 0,
    offset: 0,
    concurrent: false,
    elevated,
    machine,
  };
  try {
    observer.printed(runLine(line, before, frame));
    for (const work of walk.deferred) work();
  } catch (error) {
    return { errors: walk.errors, limit: limitBehind(error) };
  }
  const skipped = walk.errors.some(isTooDeep);
  const limit = skipped ? "64 levels of nesting" : walk.budget.reachedInScript;
  return { errors: walk.errors, limit, endsIn: frame.scope.cwd };
}
