import { basename } from "../../base/paths.ts";
import { isComplete, isUsualProgram, onlyAsksAboutItself } from "../../programs/complete.ts";
import { everydayKindOf } from "../../programs/harmless.ts";
import { programNamed } from "../../programs/look-up.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";

/** By convention these run the tests of the project that holds them: `bin/test`, `run-tests.sh`. */
const TEST_SCRIPT = /^(?:test|run[-_]?tests?(?:\.\w+)?)$/;
const PLAIN_ARGUMENT = /^(?!.*\.\.\/)[\w.-][\w.:/=,-]*$/;

/** A tool or a test script that lies in the project: `./manage.py test`, `python tests/run_tests.py`. */
function runsOwnTool({ program, name, args }: Invocation): boolean {
  const isPython = /^python[\d.]*$/.test(program);
  const [script, rest] = isPython ? [args[0], args.slice(1)] : [name, args];
  const isInProject =
    script?.kind === "literal" && (isPython || script.text.includes("/")) && !/^[/~]|\.\.\//.test(script.text);
  if (!isInProject) return false;
  const file = basename(script.text);
  if (TEST_SCRIPT.test(file)) return rest.every(({ text }) => PLAIN_ARGUMENT.test(text));
  return everydayKindOf({ program: file, args: rest }) === "tool";
}

/** Does the command build, test or check the project, and so run the project's code? */
export function runsProject(invocation: Invocation): boolean {
  if (invocation.elevated) return false;
  const kind = isUsualProgram(invocation) && !invocation.stdin ? everydayKindOf(invocation) : undefined;
  return kind === "build" || kind === "tool" || runsOwnTool(invocation);
}

/** All that such a command does is in its effects and in the commands that it starts, which are weighed one by one. */
function onlyChangesFiles(invocation: Invocation): boolean {
  const program = programNamed(invocation.program);
  const isLocalTool = program?.effects && !program.downloads && !program.reaches;
  return Boolean(isLocalTool && program.isComplete) && isComplete(invocation);
}

export function isEveryday(invocation: Invocation): boolean {
  const { program, elevated, stdin } = invocation;
  if (runsProject(invocation) || (!elevated && onlyChangesFiles(invocation))) return true;
  if (!isUsualProgram(invocation) || stdin) return false;
  // The rules watch over secondlook's own commands, and an outage must not stand in the way of a repair.
  if (program === "secondlook" || onlyAsksAboutItself(invocation)) return true;
  const kind = everydayKindOf(invocation);
  return kind === "query" || (kind === "work" && !elevated);
}
