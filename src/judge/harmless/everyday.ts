import { basename } from "../../base/paths.ts";
import { isUsualProgram, wordsOf } from "../../policy/commands.ts";
import { describedCall } from "../../programs/look-up.ts";
import { readSedScript } from "../../programs/text/sed-script.ts";
import { parseOptions } from "../../syntax/options.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import {
  BUILDS,
  EDITS,
  type EverydayCommand,
  PROJECT_TOOLS,
  QUERIES,
  TEST_SCRIPTS,
  WORK,
} from "./everyday-commands.ts";

const TOOL_RUNNERS = ["npx", "bunx", "python -m", "python3 -m", "uv run", "poetry run", "pnpm exec", "bundle exec"];

type Words = Pick<Invocation, "program" | "args">;

function fits({ program, args }: Words, [command, options, operand]: EverydayCommand): boolean {
  if (!command.includes(program)) return false;
  const words = wordsOf(command);
  const typed = [program, ...args.slice(0, words.length - 1).map(({ text }) => text)];
  if (!words.every((word, at) => word.split("|").includes(typed[at] ?? ""))) return false;
  const { flags, operands } = parseOptions(args.slice(words.length - 1), options, { singleDash: program === "go" });
  const isPlain = operands.every(({ kind, text }) => kind !== "unknown" && operand.test(text));
  return isPlain && flags.all.every(({ isListed }) => isListed);
}

/** `pytest -x` for `uv run pytest -x`. */
function withoutRunner({ program, args }: Words): Words {
  const runner = TOOL_RUNNERS.find((each) => each === program || each === `${program} ${args[0]?.text}`);
  const [tool, ...rest] = runner ? args.slice(wordsOf(runner).length - 1) : [];
  return tool?.kind === "literal" ? { program: tool.text, args: rest } : { program, args };
}

const onlyAsksAboutItself = ({ args }: Invocation) =>
  args.length === 1 && ["--help", "--version"].includes(args[0]?.text ?? "");

/** sed's `e` runs a command, and so may a script that cannot be read. */
function sedMayRunCommands(invocation: Invocation): boolean {
  const call = invocation.program === "sed" ? describedCall(invocation)?.call : undefined;
  const scripts = call?.flags.has("e") ? call.flags.values("e") : call?.operands.filter(({ text }) => text).slice(0, 1);
  const commands = readSedScript(scripts?.map(({ marked }) => marked).join("\n") ?? "");
  return commands.some(({ name, flags }) => name === "" || `${name}${flags}`.includes("e"));
}

const isIn = (rows: readonly EverydayCommand[], command: Words) => rows.some((row) => fits(command, row));

/** `./manage.py test`, `python tests/runtests.py`, `bin/test`, but not the shell's own `test`. */
function runsTestScript({ program, name, args, elevated }: Invocation): boolean {
  const [script, rest] = /^python[\d.]*$/.test(program) ? [args[0], args.slice(1)] : [name, args];
  const isInProject = script?.kind === "literal" && !/^[/~]|\.\.\/|^test$/.test(script.text);
  return isInProject && !elevated && isIn(TEST_SCRIPTS, { program: basename(script.text), args: rest });
}

/** Does the command build, test or check the project, and so run the project's code? */
export function runsProject(invocation: Invocation): boolean {
  if (runsTestScript(invocation)) return true;
  const isPlain = isUsualProgram(invocation) && !invocation.elevated && !invocation.stdin;
  return isPlain && (isIn(BUILDS, invocation) || isIn(PROJECT_TOOLS, withoutRunner(invocation)));
}

export function isEveryday(invocation: Invocation): boolean {
  if (runsProject(invocation)) return true;
  if (!isUsualProgram(invocation)) return false;
  if (isIn(EDITS, invocation)) return !invocation.elevated && !sedMayRunCommands(invocation);
  if (invocation.stdin) return false;
  const { program } = invocation;
  // The rules watch over secondlook's own commands, and an outage must not stand in the way of a repair.
  if (program === "secondlook" || onlyAsksAboutItself(invocation)) return true;
  // What sudo starts is an invocation of its own.
  if (program === "sudo") return /^[a-z]/.test(invocation.args[0]?.text ?? "");
  return isIn(QUERIES, invocation) || (!invocation.elevated && isIn(WORK, invocation));
}
