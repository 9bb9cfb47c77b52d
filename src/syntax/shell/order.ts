import type { Invocation, Position } from "./invocation.ts";
import { leaves, type Syntax } from "./parse.ts";

/** What a part of the line tells of one command inside it. */
interface Implied {
  /** If the part runs, so does the command. */
  readonly runs: boolean;
  /** If the part succeeds, so has the command. */
  readonly succeeds: boolean;
  /** Unless the command succeeds, the shell goes no further. */
  readonly isRequired: boolean;
}

const NOTHING: Implied = { runs: false, succeeds: false, isRequired: false };

const placeOf = (child: Syntax.SyntaxNode, { commands }: Syntax.AndOr) => commands.findIndex((each) => each === child);

/** Whether a chain gets from one of its commands to a later place only by success. */
const joinsWithAnd = ({ operators }: Syntax.AndOr, first: number, last: number) =>
  operators.slice(Math.max(first - 1, 0), last).every((operator) => operator === "&&");

/** What a node tells of a command, given what its child that holds the command tells. */
function widened(inner: Implied, child: Syntax.SyntaxNode, { node, stopsOnError }: Position): Implied {
  switch (node.type) {
    case "AndOr": {
      const [place, last] = [placeOf(child, node), node.operators.length];
      const orLeaves =
        joinsWithAnd(node, place, last - 1) && node.operators.at(-1) === "||" && leaves(node.commands[last]);
      const succeeds = inner.succeeds && joinsWithAnd(node, place, last);
      return { runs: inner.runs && place === 0, succeeds, isRequired: inner.succeeds && orLeaves };
    }
    case "Script":
    case "CompoundList":
      return { ...inner, succeeds: inner.isRequired || (inner.succeeds && node.commands.at(-1) === child) };
    case "Pipeline": {
      const decides = node.commands.at(-1) === child && node.prefixes.every(({ type }) => type !== "Negation");
      return { runs: inner.runs, succeeds: inner.succeeds && decides, isRequired: false };
    }
    case "Statement":
      if (node.background) return NOTHING;
      return { ...inner, isRequired: inner.isRequired || (stopsOnError && inner.succeeds && child.type !== "AndOr") };
    case "BraceGroup":
    case "Redirected":
      return inner;
    case "Subshell":
    case "Command":
      return { ...inner, isRequired: false };
    default:
      return NOTHING;
  }
}

/** Within the one node that holds both, whether a later part runs only if an earlier one has succeeded. */
function dependsOnSuccess(node: Syntax.SyntaxNode, earlier: Syntax.SyntaxNode, later: Syntax.SyntaxNode): boolean {
  if (node.type === "If") return node.clause === earlier && node.then === later;
  return node.type === "AndOr" && joinsWithAnd(node, placeOf(earlier, node), placeOf(later, node));
}

/** What is sure of an earlier command by the time that a later one runs: `&&` tells more than `;`, and `if` nothing. */
export function outcomeBefore(earlier: Invocation, later: Invocation): "succeeded" | "ran" | undefined {
  const towardsLater = new Map<Position, Syntax.SyntaxNode>();
  for (let at = later.position; at?.outer; at = at.outer) towardsLater.set(at.outer, at.node);

  let implied: Implied = { runs: true, succeeds: true, isRequired: false };
  for (let at = earlier.position; at?.outer; at = at.outer) {
    const { node } = at.outer;
    const other = towardsLater.get(at.outer);
    if (!other) implied = widened(implied, at.node, at.outer);
    else if (implied.succeeds && dependsOnSuccess(node, at.node, other)) return "succeeded";
    else if (node.type !== "Script" && node.type !== "CompoundList") return undefined;
    else if (implied.isRequired) return "succeeded";
    else return implied.runs ? "ran" : undefined;
  }
  return undefined;
}
