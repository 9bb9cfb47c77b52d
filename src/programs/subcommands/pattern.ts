import { isAmong } from "../../base/glob.ts";
import type { Patterns } from "../../model/subcommand.ts";
import type { Call } from "../../syntax/command.ts";
import type { Word } from "../../syntax/shell/word.ts";
import { leadingOperands } from "./operands.ts";
import { hasOption } from "./options.ts";
import { findDeletingVerb } from "./verbs.ts";

/**
 * Commands, one a line: the program, its leading operands in lower case, then options.
 *
 *     docker|podman volume rm      other spellings; `*` is any text, so alone it is any program or operand
 *     kubectl taint ... *:noexecute    `...` is any number of operands, and `$` is their end
 *     aws s3 sync --delete !-n     an option that must be there, and one that must not; `--replicas=0` names a value
 *     doctl <delete>               any subcommand that deletes, as verbs.ts reads it
 *     rclone sync => --dry-run|-n  the tool's own options for a dry run. No others excuse it, and the first is suggested
 *     ufw ^ reset => --dry-run     the tool reads that option only in front of `^`
 *     except rclone -i             the other patterns are not about these calls
 */
const linesOf = (patterns: Patterns): string[] => [patterns].flat().flatMap((each) => each.split(/\s*\n\s*/));

const EXCEPT = "except ";

export interface Match {
  /** The place of the first operand that names a resource. */
  readonly namesFrom: number;
  readonly dryRun: string | undefined;
  /** The operand that the option for a dry run must stand before, if there is one. */
  readonly dryRunBefore: Word | undefined;
}

/** The place behind the operands that these steps stand for. */
function follow(steps: readonly string[], call: Call, at: number): number | undefined {
  const [step, ...rest] = steps;
  if (!step) return at;
  if (step === "^") return follow(rest, call, at);
  if (step === "<delete>") return findDeletingVerb(call, at);
  const operands = leadingOperands(call);
  if (step === "$") return operands.length <= at ? at : undefined;
  const operand = operands[at];
  if (!operand) return undefined;
  if (step === "...") return follow(rest, call, at) ?? follow(steps, call, at + 1);
  return isAmong(step, operand.word.text.toLowerCase()) ? follow(rest, call, at + 1) : undefined;
}

const isOption = (token: string) => token.startsWith("-") || token.startsWith("!");

function firstMatch(lines: readonly string[], call: Call): Match | undefined {
  for (const line of lines) {
    const [pattern = "", dryRun] = line.split(" => ");
    const [programs, ...tokens] = pattern.split(" ");
    if (!programs || !isAmong(programs, call.invocation.program)) continue;
    const steps = tokens.filter((token) => !isOption(token));
    const end = follow(steps, call, 0);
    const holds = (token: string) =>
      token.startsWith("!") ? !hasOption(call, token.slice(1)) : hasOption(call, token);
    if (end === undefined || !tokens.filter(isOption).every(holds)) continue;
    const place = steps.includes("^") ? follow(steps.slice(0, steps.indexOf("^")), call, 0) : undefined;
    return {
      // A last step of `*` or `kind/*` has matched the first name itself.
      namesFrom: /\/\*|^\*$/.test(steps.at(-1) ?? "") ? end - 1 : end,
      dryRun,
      dryRunBefore: leadingOperands(call)[place ?? -1]?.word,
    };
  }
  return undefined;
}

export function matchPatterns(patterns: Patterns, call: Call): Match | undefined {
  const lines = linesOf(patterns);
  const match = firstMatch(lines, call);
  const exceptions = lines.flatMap((line) => (line.startsWith(EXCEPT) ? line.slice(EXCEPT.length) : []));
  return match && !firstMatch(exceptions, call) ? match : undefined;
}

export const isOneOf = (patterns: Patterns, call: Call): boolean => matchPatterns(patterns, call) !== undefined;
