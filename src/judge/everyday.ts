import { isUsualProgram, wordsOf } from "../policy/commands.ts";
import { parseOptions } from "../syntax/options.ts";
import type { Invocation } from "../syntax/shell/invocation.ts";
import { QUERIES, type Row, TOOLS, WORK } from "./everyday-commands.ts";

const TOOL_RUNNER = /^(?:npx|bunx|python3? -m|(?:uv|poetry) run|(?:pnpm|bundle) exec) /;

type Command = Pick<Invocation, "program" | "args">;

function fits({ program, args }: Command, [command, options, operand]: Row): boolean {
  if (!command.includes(program)) return false;
  const words = wordsOf(command);
  const typed = [program, ...args.slice(0, words.length - 1).map(({ text }) => text)];
  if (!words.every((word, at) => word.split("|").includes(typed[at] ?? ""))) return false;
  const { flags, operands } = parseOptions(args.slice(words.length - 1), options, { singleDash: program === "go" });
  const isPlain = operands.every(({ kind, text }) => kind !== "unknown" && operand.test(text));
  return isPlain && flags.all.every(({ isListed }) => isListed);
}

/** `pytest -x` for `uv run pytest -x`. */
function withoutRunner({ program, args }: Command): Command {
  const runner = TOOL_RUNNER.exec(`${program} ${args[0]?.text} `)?.[0];
  const [tool, ...rest] = runner ? args.slice(wordsOf(runner).length - 1) : [];
  return tool?.kind === "literal" ? { program: tool.text, args: rest } : { program, args };
}

const onlyAsksAboutItself = ({ args }: Invocation) =>
  args.length === 1 && /^--(?:help|version)$/.test(args[0]?.text ?? "");

export function isEveryday(invocation: Invocation): boolean {
  if (!isUsualProgram(invocation) || invocation.stdin) return false;
  const { program } = invocation;
  // The rules watch over secondlook's own commands, and an outage must not stand in the way of a repair.
  if (program === "secondlook" || onlyAsksAboutItself(invocation)) return true;
  // What sudo starts is an invocation of its own.
  if (program === "sudo") return /^[a-z]/.test(invocation.args[0]?.text ?? "");
  const isIn = (rows: readonly Row[], command: Command = invocation) => rows.some((row) => fits(command, row));
  return isIn(QUERIES) || (!invocation.elevated && (isIn(WORK) || isIn(TOOLS, withoutRunner(invocation))));
}
