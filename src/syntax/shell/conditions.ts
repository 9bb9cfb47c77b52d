import { matchesName } from "../../base/glob.ts";
import { resolvePath } from "../../base/paths.ts";
import { expandWhole } from "./expand.ts";
import { type Frame, nested } from "./frame.ts";
import type { Certainty } from "./invocation.ts";
import type { Syntax } from "./parse.ts";
import type { Word } from "./word.ts";

/** What a test comes to. If that is not known, how surely the code that depends on it is reached. */
export type Truth = boolean | Exclude<Certainty, "certain">;

export const not = (truth: Truth): Truth => (typeof truth === "boolean" ? !truth : truth);

const COMPARISONS: Record<string, (a: number, b: number) => boolean> = {
  "-eq": (a, b) => a === b,
  "-ne": (a, b) => a !== b,
  "-lt": (a, b) => a < b,
  "-le": (a, b) => a <= b,
  "-gt": (a, b) => a > b,
  "-ge": (a, b) => a >= b,
};

const FILE_TESTS = ["-e", "-f", "-d", "-r", "-s", "-w", "-x"];

function fileTest(operator: string, file: Word, { walk, scope }: Frame): Truth {
  const path = file.kind === "literal" ? resolvePath(file.marked, scope.cwd) : undefined;
  if (!path || !walk.disk || walk.files.has(path) || walk.absent.has(path)) return "guarded";
  const kind = file.text === "" ? undefined : walk.disk.kindOf(path);
  if (!kind || operator === "-e") return kind !== undefined;
  if (operator === "-d") return kind === "folder";
  if (operator === "-f") return kind === "file";
  // The disk does not tell us a file's mode.
  return operator === "-x" && kind === "file" ? "guarded" : true;
}

function unary(operator: string, operand: Word, frame: Frame): Truth {
  if (FILE_TESTS.includes(operator)) return fileTest(operator, operand, frame);
  if (operator !== "-n" && operator !== "-z") return "guarded";
  if (operand.kind === "unknown") return "optional";
  return operator === "-z" ? operand.text === "" : operand.text !== "";
}

/** Whether a value matches a pattern of `case` or `[[`. */
export function matches(value: Word, pattern: Word): Truth {
  if (pattern.text === "*") return true;
  if (value.kind === "unknown" || pattern.kind === "unknown" || /\[|\(/.test(pattern.text)) return "optional";
  return matchesName(pattern.text, value.text);
}

function binary(left: Word, operator: string, right: Word): Truth {
  if (operator === "=" || operator === "==") return matches(left, right);
  if (operator === "!=") return not(matches(left, right));
  const [a, b] = [Number(left.marked), Number(right.marked)];
  return Number.isNaN(a + b) ? "optional" : (COMPARISONS[operator]?.(a, b) ?? "optional");
}

/** `[ WORDS ]` and `test WORDS` */
export function truthOfWords(words: readonly Word[], frame: Frame): Truth {
  const [first, second, third] = words;
  if (!first) return false;
  if (!second) return unary("-n", first, frame);
  if (first.text === "!") return not(truthOfWords(words.slice(1), frame));
  if (!third) return unary(first.text, second, frame);
  return words.length === 3 ? binary(first, second.text, third) : "optional";
}

/** `[[ EXPRESSION ]]` */
export function truthOfExpression(node: Syntax.TestExpression, frame: Frame): Truth {
  switch (node.type) {
    case "TestUnary":
      return unary(node.operator, expandWhole(node.operand, frame), frame);
    case "TestBinary":
      return binary(expandWhole(node.left, frame), node.operator, expandWhole(node.right, frame));
    case "TestGroup":
      return truthOfExpression(node.expression, nested(frame));
    case "TestNot": {
      const truth = truthOfExpression(node.operand, nested(frame));
      return node.negations.length % 2 ? not(truth) : truth;
    }
    case "TestLogical": {
      const decisive = node.operator === "||";
      const truths = node.operands.map((operand) => truthOfExpression(operand, nested(frame)));
      if (truths.includes(decisive)) return decisive;
      return truths.find((truth) => truth === "optional") ?? truths.find((truth) => truth === "guarded") ?? !decisive;
    }
  }
}
