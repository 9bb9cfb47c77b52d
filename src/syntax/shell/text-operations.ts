import { attempt } from "../../base/attempt.ts";
import { hasHole } from "../../base/markers.ts";
import type { Syntax } from "./parse.ts";

type Edit = (text: string) => string;

/** Matching takes the square of a text's length, and more with each further star. Beyond this a result is unknown. */
export const LONGEST_EDITED = 256;

const isSimple = (pattern: string) =>
  pattern.length <= LONGEST_EDITED && !hasHole(pattern) && !/\*.*\*|[*?+@!]\(|\[\[:/s.test(pattern);

/** A shell pattern as a regular expression, put where `around` has a `%`. Editing must know which part matched. */
function patternExpression(pattern: string, around: string, flags = "", star = ".*"): RegExp | undefined {
  const source = pattern.replace(/\[([!^]?)([\w-]+)\]|\*+|\W/g, (piece, not, set) => {
    if (set) return `[${not ? "^" : ""}${set}]`;
    if (piece.startsWith("*")) return star;
    return piece === "?" ? "." : `\\${piece}`;
  });
  // A range may run backwards.
  return attempt(() => new RegExp(around.split("%").join(source), flags));
}

function remove(operator: "#" | "##" | "%" | "%%", pattern: string): Edit | undefined {
  const around = { "#": "^()%", "##": "^()%", "%": "^(.*)%$", "%%": "^(.*?)%$" }[operator];
  const expression = patternExpression(pattern, around, "s", operator === "#" ? ".*?" : ".*");
  return expression && ((text) => text.replace(expression, "$1"));
}

function replace(operator: "/" | "//" | "/#" | "/%", pattern: string, replacement: string): Edit | undefined {
  const around = { "/": "(?=.)%", "//": "(?=.)%", "/#": "^%", "/%": "%$" }[operator];
  const expression = patternExpression(pattern, around, operator === "//" ? "gs" : "s");
  return expression && ((text) => text.replace(expression, () => replacement));
}

function changeCase(operator: string): Edit {
  const change: Edit = (text) => (operator.startsWith("^") ? text.toUpperCase() : text.toLowerCase());
  return (text) => (operator.length > 1 ? change(text) : change(text.charAt(0)) + text.slice(1));
}

/** The start and end that `${x:offset:length}` picks, as `slice` takes them. */
export function sliceBounds([offset = "", length]: readonly string[]): [number, number | undefined] | undefined {
  const [start, count] = [Number(offset), Number(length ?? 0)];
  if (!Number.isInteger(start) || !Number.isInteger(count)) return undefined;
  if (length === undefined || (start < 0 && start + count >= 0)) return [start, undefined];
  return [start, count < 0 ? count : start + count];
}

/** What `${x%a}`, `${x/a/b}`, `${x:1:2}` or `${x,,}` does to a text, given the operator's expanded operands. */
export function editOf(operation: Syntax.ParameterOperation, operands: readonly string[]): Edit | undefined {
  const [pattern = "", replacement = ""] = operands;
  if (!isSimple(pattern)) return undefined;
  switch (operation.type) {
    case "Remove":
      return remove(operation.operator, pattern);
    case "Replace":
      return replacement.length > LONGEST_EDITED ? undefined : replace(operation.operator, pattern, replacement);
    case "CaseModification":
      return pattern ? undefined : changeCase(operation.operator);
    case "Slice": {
      const bounds = sliceBounds(operands);
      return bounds && ((text) => text.slice(...bounds));
    }
    default:
      return undefined;
  }
}
