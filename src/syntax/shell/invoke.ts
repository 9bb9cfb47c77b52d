import { MOST_LEVELS } from "../../base/limits.ts";
import { basename, homeOf, resolvePath } from "../../base/paths.ts";
import { applyBuiltin, valueOfWords } from "./builtins.ts";
import { type Frame, nested, reached, type ShellFunction } from "./frame.ts";
import type { Invocation } from "./invocation.ts";
import type { Launch } from "./launch.ts";
import { CLEAN_UP_NAMES } from "./own-functions.ts";
import { isTooDeep } from "./parse.ts";
import { programName } from "./program-name.ts";
import { Scope } from "./scope.ts";
import { concatenate } from "./streams.ts";
import type { Span, Stream, Word } from "./word.ts";

function spanOf(words: readonly Word[]): Span | undefined {
  const [start, end] = [words[0]?.span?.start, words.at(-1)?.span?.end];
  return start === undefined || end === undefined || words.some((word) => !word.span) ? undefined : { start, end };
}

/** Branches that may never run call a script's helpers in endless combinations, and only the gravest there counts. */
const MOST_OPTIONAL_CALLS = 3;
/** One such as `run() { "$@"; }` does whatever it is given, and costs little. */
const SHORT_FUNCTION = 100;

/** Without `args`, the function is walked for a call that the line does not show. */
export function callFunction(target: ShellFunction, args: readonly Word[] | undefined, frame: Frame) {
  const { scope } = frame;
  if (frame.script?.reach === "optional") {
    const isRepeat = ++target.optionalCalls > MOST_OPTIONAL_CALLS && target.body.end - target.body.pos > SHORT_FUNCTION;
    if (isRepeat || frame.depth > MOST_LEVELS / 2) return { origin: "program" } as const;
  }
  const callers = scope.hidden;
  const hidden = new Map([["@", scope.get("@")]]);
  scope.hidden = hidden;
  scope.set("@", args ? valueOfWords(args) : null);
  target.state = "running";
  // A function that a script defines stays that script's work, whoever calls it.
  const script = frame.script ?? target.definedIn.script;
  const inner = nested(frame, { offset: target.definedIn.offset, concurrent: false, script });
  const run = () => frame.walk.run(target.body, inner);
  const output = script && !frame.script ? frame.walk.budget.inScript(script.name, run) : run();
  if (!frame.script) scope.leaving = undefined;
  target.state = "called";
  if (scope.leaving === "return") scope.leaving = undefined;
  for (const [name, value] of hidden) scope.set(name, value);
  scope.hidden = callers;
  return output;
}

function homeFor({ user, machine }: Launch, { home, walk }: Frame): string | undefined {
  if (user === undefined) return machine ? homeOf() : home;
  return user === basename(walk.home) ? undefined : homeOf(user);
}

function scopeFor(launch: Launch, parent: Invocation, frame: Frame): Scope {
  const { scope, walk } = frame;
  if (launch.shell) return scope;
  const own = launch.machine ? new Scope(undefined) : scope.fork();
  if (launch.isLogin) own.cwd = homeFor(launch, frame) ?? walk.home;
  if (launch.cwd) own.cwd = resolvePath(launch.cwd.marked, own.cwd);
  if (!launch.machine) for (const [name, word] of parent.assignments) own.set(name, valueOfWords([word]));
  if ("script" in launch) own.set("@", launch.args?.length || launch.within ? valueOfWords(launch.args ?? []) : null);
  return own;
}

/** A script's mistakes and its `exit` are no concern of the line that starts it. */
function runScript(text: string, frame: Frame): void {
  const { budget, observer, errors, run } = frame.walk;
  const errorsBefore = errors.length;
  budget.inScript(frame.script?.name ?? "a script", () => {
    const source = observer.skim(text);
    budget.spendText(source.length);
    run(source, frame);
  });
  errors.push(...errors.splice(errorsBefore).filter(isTooDeep).slice(0, 1));
  frame.scope.leaving = undefined;
}

/** Walks what a command starts, and gives what that prints. */
export function start(launch: Launch, parent: Invocation, frame: Frame): Stream | undefined {
  frame.walk.budget.spendWords(parent.assignments.size);
  const inner = nested(frame, {
    parent,
    scope: scopeFor(launch, parent, frame),
    stdin: launch.takesStdin ? undefined : frame.stdin,
    elevated: launch.elevated ?? (frame.elevated && !launch.machine),
    machine: launch.machine ?? frame.machine,
    home: homeFor(launch, frame),
    script: launch.within ?? frame.script,
    mounts: launch.mounts ?? (launch.machine ? undefined : frame.mounts),
  });
  if ("words" in launch) {
    frame.walk.budget.spendWords(launch.words.length);
    const added = launch.assignments;
    const assignments = added?.size ? new Map([...parent.assignments, ...added]) : parent.assignments;
    const run = () => invoke({ words: launch.words, assignments }, inner);
    if (!launch.within) return run();
    frame.walk.budget.inScript(launch.within.name, run);
    return { origin: "program" };
  }
  for (const [name, value] of launch.variables ?? []) inner.scope.set(name, { items: [value] });
  if (launch.within) {
    runScript(launch.script, { ...inner, offset: undefined });
    return { origin: "program" };
  }
  frame.walk.budget.spendText(launch.script.length);
  const run = () => frame.walk.run(launch.script, { ...inner, offset: undefined });
  if (launch.shell !== "at-exit") return run();
  frame.walk.deferred.push(
    frame.script ? () => runScript(launch.script, { ...reached(inner, "guarded"), offset: undefined }) : run,
  );
  return undefined;
}

/** A command as it is written. */
interface Written extends Partial<Pick<Invocation, "assignments" | "redirects">> {
  readonly words: readonly Word[];
}

const NO_ASSIGNMENTS = new Map<string, Word>();

export function invocationOf({ words, assignments, redirects }: Written, frame: Frame): Invocation {
  const { scope, stdin, parent, elevated, machine, home, mounts, script } = frame;
  const [name] = words;
  return {
    program: programName(name),
    name,
    args: words.slice(1),
    assignments: assignments ?? NO_ASSIGNMENTS,
    redirects: redirects ?? [],
    stdin,
    parent,
    position: frame.position,
    span: spanOf(words),
    cwd: scope.cwd,
    cwdIfCdFails: scope.cwdIfCdFails,
    elevated,
    machine,
    home,
    mounts,
    script,
  };
}

/** These leave a command to the same shell. */
const SAME_SHELL = ["trap", "eval", "noglob", "nocorrect"];

/** Whether the shell that runs a command is sure to have the function. */
const isInForce = ({ definedIn, state }: ShellFunction, { scope, parent }: Frame) =>
  state !== "running" &&
  scope.isWithin(definedIn.scope) &&
  (parent === definedIn.parent || SAME_SHELL.includes(parent?.program ?? ""));

/** Records one command, follows what it starts, and gives what it prints. */
export function invoke(written: Written, frame: Frame): Stream | undefined {
  const { walk, parent } = frame;
  walk.budget.spendCommand();
  const [name] = written.words;
  const shellFunction = name && walk.functions.get(name.text);
  const asWritten = invocationOf(written, frame);
  const isOwnName = shellFunction && CLEAN_UP_NAMES.includes(name.text);
  const invocation = isOwnName && isInForce(shellFunction, frame) ? { ...asWritten, program: "" } : asWritten;
  const launches = walk.observer.invoked(invocation);

  if (shellFunction && shellFunction.state !== "running") {
    // The definition may not be in force here, so what the program of that name would start counts too.
    for (const launch of launches) start(launch, invocation, frame);
    return callFunction(shellFunction, invocation.args, frame);
  }
  // A function that calls itself for each thing that it finds is walking a tree, which ends.
  const isWalking = () =>
    invocation.args.some(({ kind, holes }) => kind === "glob" || holes.some(({ isItem }) => isItem));
  if (shellFunction && frame.concurrent && !isWalking() && !["command", "builtin"].includes(parent?.name?.text ?? "")) {
    walk.observer.multiplied(invocation);
  }

  applyBuiltin(invocation, frame);
  let output: Stream | undefined;
  // The files that `find -exec cat` prints are in find's output.
  let aside: Stream | undefined;
  for (const launch of launches) {
    const printed = start(launch, invocation, frame);
    if (!launch.isAside) output = printed ?? output;
    else if (printed?.files) aside = concatenate(aside, { origin: "typed", files: printed.files });
  }
  return concatenate(launches.some((launch) => !launch.isAside) ? output : walk.observer.outputOf(invocation), aside);
}
