import { isAmong } from "../base/glob.ts";
import type { Everyday, Subcommand } from "../model/subcommand.ts";
import { parseOptions } from "../syntax/options.ts";
import type { Invocation } from "../syntax/shell/invocation.ts";
import type { Word } from "../syntax/shell/word.ts";
import { describedCall, programNamed } from "./look-up.ts";

type Words = Pick<Invocation, "program" | "args">;

/** The arguments behind a row's words. To vouch for a call, those must come first and be spelled exactly. */
function argumentsBehind({ commands }: Subcommand, { program, args }: Words): readonly Word[] | undefined {
  const [programs = "", ...steps] = String(commands).split(" ");
  const begins = isAmong(programs, program) && steps.every((step, at) => isAmong(step, args[at]?.text ?? ""));
  return begins ? args.slice(steps.length) : undefined;
}

/** The kind of everyday call that a command is, if it is one. A runner is of the kind `build` if it starts a tool. */
export function everydayKindOf(command: Words): Everyday["kind"] | undefined {
  const { subcommands = [], style } = programNamed(command.program) ?? {};
  for (const row of subcommands) {
    const rest = row.everyday && argumentsBehind(row, command);
    if (!row.everyday || !rest) continue;
    const { kind, options, operand } = row.everyday;
    if (kind === "runner") {
      const [tool, ...args] = rest;
      if (tool?.kind === "literal" && everydayKindOf({ program: tool.text, args }) === "tool") return "build";
      continue;
    }
    const { flags, operands } = parseOptions(rest, options, { singleDash: style?.singleDash });
    const isPlain = operands.every((word) => word.kind !== "unknown" && operand.test(word.text));
    if (isPlain && flags.all.every(({ isListed }) => isListed)) return kind;
  }
  return undefined;
}

/** Whether a command's output may be shown to a model. */
export function printsNoSecrets(invocation: Invocation): boolean {
  const described = describedCall(invocation);
  if (!described) return false;
  const { program, call } = described;
  const rows = (program.subcommands ?? []).filter((row) => row.printsNoSecrets && argumentsBehind(row, invocation));
  return [program, ...rows].some(({ printsNoSecrets }) => printsNoSecrets === true || printsNoSecrets?.(call));
}
