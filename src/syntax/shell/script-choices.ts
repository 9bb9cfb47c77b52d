import { matches, not, type Truth, truthOfExpression, truthOfWords } from "./conditions.ts";
import { expandWhole, expandWord } from "./expand.ts";
import { type Frame, nested, reached, runBranch } from "./frame.ts";
import { leaves, type Syntax } from "./parse.ts";
import type { Stream } from "./word.ts";

// A typed line is judged in all its branches. A script has many that one run never takes, so there the conditions are
// worked out as far as the arguments and the disk allow.

type Branching = Syntax.If | Syntax.AndOr | Syntax.Case | Syntax.While;

/** These ask what kind of machine this is. */
const PROBES = ["command", "which", "type", "hash", "grep", "getopts"];

/** `cd DIR && pwd` chooses nothing: it is how a script finds its own folder. */
const findsFolder = ({ commands }: Syntax.AndOr) =>
  commands.some((node) => node.type === "Command" && node.name?.text === "pwd");

export const isChoice = (node: Syntax.SyntaxNode): node is Branching =>
  node.type === "If" || node.type === "Case" || node.type === "While" || (node.type === "AndOr" && !findsFolder(node));

function runCommand(node: Syntax.Command, frame: Frame, otherwise: Truth): Truth {
  const name = node.name?.text ?? "";
  if (name === "[" || name === "test") {
    const words = node.args.flatMap((word) => (word.type === "Word" ? expandWord(word, frame) : []));
    return truthOfWords(name === "[" ? words.slice(0, -1) : words, frame);
  }
  frame.walk.run(node, frame);
  if (name === "true" || name === "false") return name === "true";
  return PROBES.includes(name) ? "optional" : otherwise;
}

/** Walks a node, and tells whether it succeeds. `otherwise` is the answer for an ordinary command. */
function runForStatus(node: Syntax.SyntaxNode | undefined, frame: Frame, otherwise: Truth): Truth {
  if (node?.type === "Command") return runCommand(node, frame, otherwise);
  if (node?.type === "TestCommand") return truthOfExpression(node.expression, frame);
  if (node?.type === "AndOr") return runChain(node, frame, otherwise);
  if (node?.type === "CompoundList" && node.commands.length === 1)
    return runForStatus(node.commands[0]?.command, frame, otherwise);
  if (node?.type === "Pipeline" && node.commands.length === 1) {
    const isNegated = node.prefixes.some(({ type }) => type === "Negation");
    return isNegated
      ? not(runForStatus(node.commands[0], frame, "guarded"))
      : runForStatus(node.commands[0], frame, otherwise);
  }
  if (node) frame.walk.run(node, frame);
  return node?.type === "ArithmeticCommand" ? "optional" : otherwise;
}

/** An ordinary command in a chain is taken to succeed, though what stands behind its `||` may still run. */
function runChain({ commands, operators }: Syntax.AndOr, frame: Frame, otherwise: Truth): Truth {
  const doubt = frame.scope.cwdIfCdFails;
  let status = runForStatus(commands[0], frame, otherwise);
  for (const [at, operator] of operators.entries()) {
    const command = commands[at + 1];
    if (!command || frame.scope.leaving) break;
    if (operator === "&&" || leaves(command)) frame.scope.cwdIfCdFails = doubt;
    const runs = operator === "&&" ? status : not(status);
    if (runs === true) status = runForStatus(command, frame, otherwise);
    else if (runs) runBranch(command, reached(frame, runs));
    else if (status === true && !isTest(commands[at])) runBranch(command, reached(frame, "optional"));
  }
  return status;
}

const isTest = (node: Syntax.SyntaxNode | undefined) =>
  node?.type === "TestCommand" || (node?.type === "Command" && ["[", "test"].includes(node.name?.text ?? ""));

/** Runs the first branch whose condition holds. Behind one that may hold, the others are no surer than it is. */
function runFirst(branches: readonly (readonly [(frame: Frame) => Truth, Syntax.CompoundList])[], frame: Frame): void {
  let current = nested(frame);
  let isDecided = true;
  for (const [condition, body] of branches) {
    const truth = condition(current);
    if (typeof truth === "string") [current, isDecided] = [reached(current, truth), false];
    if (truth && isDecided) frame.walk.run(body, current);
    else if (truth) runBranch(body, current);
    if (truth === true) return;
  }
}

function runIf(node: Syntax.If, frame: Frame): void {
  const branches = [node, ...node.elif].map(
    ({ clause, then }) => [(at: Frame) => runForStatus(clause, at, "guarded"), then] as const,
  );
  runFirst(node.else ? [...branches, [() => true, node.else]] : branches, frame);
}

function runCase({ word, items }: Syntax.Case, frame: Frame): void {
  const value = expandWhole(word, frame);
  function fits({ pattern }: Syntax.CaseItem): Truth {
    const truths = pattern.map((each) => matches(value, expandWhole(each, frame)));
    return truths.includes(true) || (truths.find(Boolean) ?? false);
  }
  runFirst(
    items.map((item) => [() => fits(item), item.body]),
    frame,
  );
}

/** Scripts read their options in such a loop, so its rounds are followed while its condition is known. */
function runWhile({ kind, clause, body }: Syntax.While, frame: Frame): void {
  const { scope } = frame;
  const argumentsLeft = () => scope.get("@")?.items.length ?? 0;
  while (!scope.leaving) {
    const argumentsBefore = argumentsLeft();
    const status = runForStatus(clause, nested(frame), "guarded");
    const truth = kind === "until" ? not(status) : status;
    if (typeof truth === "string") runBranch(body, reached(frame, truth));
    if (truth !== true) break;
    frame.walk.run(body, nested(frame));
    if (scope.leaving === "continue") scope.leaving = undefined;
    // Only a loop that uses up its arguments is known to come to an end.
    if (argumentsLeft() >= argumentsBefore) break;
  }
  if (scope.leaving === "break") scope.leaving = undefined;
}

export function runChoice(node: Branching, frame: Frame): Stream {
  if (node.type === "If") runIf(node, frame);
  else if (node.type === "Case") runCase(node, frame);
  else if (node.type === "While") runWhile(node, frame);
  else runChain(node, frame, true);
  return { origin: "program" };
}
