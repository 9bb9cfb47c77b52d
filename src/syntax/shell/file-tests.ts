import { fileKey } from "../../base/paths.ts";
import { expandWhole } from "./expand.ts";
import type { Frame } from "./frame.ts";
import type { Syntax } from "./parse.ts";

/** The file whose absence makes a test succeed (`[ ! -f x ]`) or, for `passed` false, fail (`[ -f x ]`). */
function missingFile(test: Syntax.SyntaxNode | undefined, passed: boolean): Syntax.Word | undefined {
  switch (test?.type) {
    case "CompoundList":
      return missingFile(test.commands.at(-1)?.command, passed);
    case "TestCommand":
      return missingFile(test.expression, passed);
    case "TestNot":
      return test.operand.type === "TestUnary" ? missingFile(test.operand, !passed) : undefined;
    case "TestUnary":
      return !passed && /^-[efs]$/.test(test.operator) ? test.operand : undefined;
    case "Command": {
      if (test.name?.text !== "[" && test.name?.text !== "test") return undefined;
      const words = test.suffix.filter((word): word is Syntax.Word => word.type === "Word" && word.text !== "]");
      const operators = words.slice(0, -1).map(({ text }) => text);
      return (passed ? /^! -[efs]$/ : /^-[efs]$/).test(operators.join(" ")) ? words.at(-1) : undefined;
    }
    default:
      return undefined;
  }
}

/** Does the work of a branch, knowing that a file which its test found missing has nothing to lose. */
export function afterTest<Result>(
  test: Syntax.SyntaxNode | undefined,
  passed: boolean,
  frame: Frame,
  work: () => Result,
) {
  const file = missingFile(test, passed);
  if (!file) return work();
  const path = fileKey(expandWhole(file, frame).marked, frame.scope.cwd);
  frame.walk.absent.add(path);
  const result = work();
  frame.walk.absent.delete(path);
  return result;
}
