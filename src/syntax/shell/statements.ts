import { ANY_NUMBER } from "./braces.ts";
import { valueOfWords } from "./builtins.ts";
import { expandWord, runSubstitutions } from "./expand.ts";
import { afterTest } from "./file-tests.ts";
import { type Frame, nested, runBranch, type ShellFunction, subshell } from "./frame.ts";
import { callFunction, invoke } from "./invoke.ts";
import { leaves, type Syntax } from "./parse.ts";
import { addRedirect, plumbingOf } from "./redirects.ts";
import { isChoice, runChoice } from "./script-choices.ts";
import { deliver, runSimpleCommand } from "./simple-command.ts";
import { concatenate } from "./streams.ts";
import { type Stream, soleHole } from "./word.ts";

type Node = Syntax.SyntaxNode;
type Output = Stream | undefined;

function runEach(nodes: readonly Node[], frame: Frame): Output {
  let output: Output;
  for (const node of nodes) if (!frame.scope.leaving) output = concatenate(output, runNode(node, frame));
  return output;
}

function runPipeline({ commands }: Syntax.Pipeline, frame: Frame): Output {
  if (commands.length === 1) return runEach(commands, frame);
  let stdin = frame.stdin;
  for (const command of commands) {
    stdin = runNode(command, { ...frame, scope: frame.scope.fork(), stdin, concurrent: true }) ?? { origin: "program" };
  }
  return stdin;
}

/** `doubt` is the folder that the shell is still in if a `cd` has failed. */
function runAndOr({ commands, operators }: Syntax.AndOr, frame: Frame): Output {
  const doubtBefore = frame.scope.cwdIfCdFails;
  let doubt = doubtBefore;
  let output: Output;
  let current = frame;
  commands.forEach((command, index) => {
    if (index === 1) current = { ...frame, scope: frame.scope.fork() };
    // Behind `&&`, the chain's own `cd` is known to have worked.
    current.scope.cwdIfCdFails = operators[index - 1] === "&&" ? doubtBefore : doubt;
    const test = index === 1 ? commands[0] : undefined;
    const printed = afterTest(test, operators[0] === "&&", current, () => runNode(command, current));
    // In `which tool || echo tool`, only one of the two prints.
    if (operators[index - 1] !== "||" || !output?.text || !printed?.text) output = concatenate(output, printed);
    doubt = operators[index - 1] === "||" && leaves(command) ? doubtBefore : (doubt ?? current.scope.cwdIfCdFails);
  });
  if (current !== frame) frame.scope.merge(current.scope, frame.walk.holes);
  frame.scope.cwdIfCdFails = doubt;
  return output;
}

function runIf(node: Syntax.If, frame: Frame): Output {
  let output: Output;
  for (const { clause, then } of [node, ...node.elif]) {
    const doubt = frame.scope.cwdIfCdFails;
    runNode(clause, nested(frame));
    frame.scope.cwdIfCdFails = doubt;
    output = concatenate(
      output,
      afterTest(clause, true, frame, () => runBranch(then, frame)),
    );
  }
  return concatenate(output, node.else && runBranch(node.else, frame));
}

const MOST_COUNTED_ROUNDS = 100;

function runLoop({ name, wordlist, body }: Syntax.For | Syntax.Select, frame: Frame): Output {
  const { holes } = frame.walk;
  const words =
    wordlist?.flatMap((word) => expandWord(word, frame)) ??
    (frame.scope.get("@")?.items ?? []).map((item) => holes.wordOrGlob(item));
  // Nested counting loops would use up the budget, so past a point one pattern stands for all their numbers.
  const isCounting = words.every(({ text }) => /^\d+$/.test(text) || text === ANY_NUMBER);
  const isLong = isCounting && words.length * (frame.repeats ?? 1) > MOST_COUNTED_ROUNDS;
  const rounds = isLong ? [holes.word(ANY_NUMBER, true)] : words;
  const repeats = (frame.repeats ?? 1) * rounds.length;
  const values = rounds.map((word) => {
    const hole = soleHole(word);
    const isList = hole?.stream && !hole.isName;
    return isList ? { items: [holes.mark({ ...hole, mayBeEmpty: false, isItem: true })] } : valueOfWords([word]);
  });

  let output: Output;
  for (const value of values.length > 0 ? values : [null]) {
    frame.scope.set(name.text, value);
    if (!frame.scope.leaving) output = concatenate(output, runNode(body, nested(frame, { repeats })));
    if (frame.scope.leaving === "continue") frame.scope.leaving = undefined;
  }
  if (frame.scope.leaving === "break") frame.scope.leaving = undefined;
  return output;
}

function runCountingLoop({ initialize, test, update, body }: Syntax.ArithmeticFor, frame: Frame): Output {
  for (const part of [initialize, test, update]) if (part) runSubstitutions(part, frame);
  if (initialize?.type === "ArithmeticBinary" && initialize.left.type === "ArithmeticWord") {
    const counter = initialize.left.value;
    const number = frame.walk.holes.mark({ source: `$((${counter}))`, mayBeEmpty: false, isName: true });
    frame.scope.set(counter, { items: [number] });
  }
  return runBranch(body, frame);
}

function runRedirected(node: Syntax.Redirected, frame: Frame): Output {
  const plumbing = plumbingOf(frame);
  for (const redirect of node.redirects) addRedirect(redirect, plumbing, frame);
  // With no input, this would be taken for a bare `> file`, which empties the file.
  if (plumbing.redirects.length > 0)
    invoke({ words: [], redirects: plumbing.redirects }, { ...frame, stdin: { origin: "program" } });
  return deliver(runNode(node.command, { ...frame, stdin: plumbing.stdin }), plumbing, frame);
}

function define({ name, body }: Syntax.Function, frame: Frame): undefined {
  const defined: ShellFunction = { body, definedIn: frame, state: "uncalled", optionalCalls: 0 };
  frame.walk.functions.set(name.value, defined);
  if (frame.script) return;
  // A later line may call it, and will show only its name.
  frame.walk.deferred.push(() => defined.state === "uncalled" && callFunction(defined, undefined, subshell(frame)));
}

/** Walks one node in the order the shell would run it, and gives what it prints. */
export function runNode(node: Node, around: Frame): Output {
  const frame = { ...around, position: { node, outer: around.position, stopsOnError: around.scope.stopsOnError } };
  if (frame.script && isChoice(node)) return runChoice(node, frame);
  switch (node.type) {
    case "Script":
      for (const error of node.errors ?? []) frame.walk.errors.push(error.message);
      return runEach(node.commands, node.source === undefined ? frame : { ...frame, offset: undefined });
    case "CompoundList":
      return runEach(node.commands, frame);
    case "Statement":
      return runNode(node.command, node.background ? { ...frame, scope: frame.scope.fork(), concurrent: true } : frame);
    case "Command":
      return runSimpleCommand(node, frame);
    case "Pipeline":
      return runPipeline(node, frame);
    case "AndOr":
      return runAndOr(node, frame);
    case "Redirected":
      return runRedirected(node, frame);
    case "Subshell":
    case "Coproc":
      return runNode(node.body, subshell(frame));
    case "BraceGroup":
      return runNode(node.body, nested(frame));
    case "If":
      return runIf(node, frame);
    case "For":
    case "Select":
      return runLoop(node, frame);
    case "While":
      runNode(node.clause, nested(frame));
      return runBranch(node.body, frame);
    case "ArithmeticFor":
      return runCountingLoop(node, frame);
    case "Case":
      runSubstitutions(node.word, frame);
      return runEach(node.items, frame);
    case "CaseItem":
      for (const pattern of node.pattern) runSubstitutions(pattern, frame);
      return runBranch(node.body, frame);
    case "Function":
      return define(node, frame);
    default:
      runSubstitutions(node, frame);
      return undefined;
  }
}
