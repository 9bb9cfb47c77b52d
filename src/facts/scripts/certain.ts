import type { Invocation } from "../../syntax/shell/invocation.ts";
import { parseFragments, type Syntax } from "../../syntax/shell/parse.ts";

type Node = Syntax.SyntaxNode;

const isTest = (node: Node) =>
  node.type === "TestCommand" ||
  (node.type === "Command" && /^(?:\[|test|grep|command|which|type)$/.test(node.name?.text ?? ""));

/** The parts of a node that run whenever it does, unless something fails. */
function certainParts(node: Node): readonly Node[] {
  switch (node.type) {
    case "Script":
    case "CompoundList":
    case "Pipeline":
      return node.commands;
    case "Statement":
    case "Redirected":
      return [node.command];
    case "Subshell":
    case "BraceGroup":
    case "For":
      return [node.body];
    case "If":
      return [node.clause];
    case "AndOr": {
      const last = node.commands.findIndex((command, place) => node.operators[place] !== "&&" || isTest(command));
      return node.commands.slice(0, last + 1);
    }
    default:
      return [];
  }
}

/** Tells which of a script's invocations every run reaches: not those in a branch, or in a function that only a branch calls. */
export function certainIn(script: string): (invocation: Invocation) => boolean {
  const functions = new Map<string, Node>();
  const commands: Node[] = [];
  function visit(node: Node): void {
    if (node.type === "Function") functions.set(node.name.value, node.body);
    for (const part of certainParts(node)) visit(part);
    if (node.type !== "Command") return;
    commands.push(node);
    const name = node.name?.value ?? "";
    const body = functions.get(name);
    functions.delete(name);
    if (body) visit(body);
  }
  // Behind a syntax error nothing is certain.
  const [first] = parseFragments(script);
  if (first) visit(first.script);

  return function isCertain({ parent, span }): boolean {
    if (parent) return isCertain(parent);
    return span !== undefined && commands.some(({ pos, end }) => pos <= span.start && span.start < end);
  };
}
