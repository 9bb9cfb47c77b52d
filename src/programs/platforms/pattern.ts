import type { Call } from "../../syntax/command.ts";
import { isAmong } from "./glob.ts";
import { leadingOperands } from "./operands.ts";
import { hasOption } from "./options.ts";
import { endsSubcommand, findDeletingVerb } from "./verbs.ts";

/**
 * Commands, one a line: the program, its leading operands in lower case, then options.
 *
 *     docker|podman volume rm      other spellings; `*` is any text, so alone it is any program or operand
 *     kubectl taint ... *:noexecute    `...` is any number of operands
 *     aws s3 sync --delete !-n     an option that must be there, and one that must not; `--replicas=0` names a value
 *     doctl <delete>               any subcommand that deletes, as verbs.ts reads it
 *     rclone sync => --dry-run     the option to suggest
 */
export type Patterns = string;

export interface Match {
  /** The place of the first operand that names a resource. */
  readonly namesFrom: number;
  readonly preview: string | undefined;
}

/** The place behind the operands that these steps stand for. */
function follow(steps: readonly string[], call: Call, at: number): number | undefined {
  const [step, ...rest] = steps;
  if (!step) return at;
  if (step === "<delete>") return findDeletingVerb(call, at);
  const operand = leadingOperands(call)[at];
  if (!operand) return undefined;
  if (step === "...") return follow(rest, call, at) ?? follow(steps, call, at + 1);
  const { word, mayBeValue } = operand;
  const end = isAmong(step, word.text.toLowerCase()) ? follow(rest, call, at + 1) : undefined;
  return end ?? (mayBeValue && !endsSubcommand(word.text) ? follow(steps, call, at + 1) : undefined);
}

const isOption = (token: string) => token.startsWith("-") || token.startsWith("!");

export function matchPatterns(patterns: Patterns, call: Call): Match | undefined {
  for (const line of patterns.split("\n")) {
    const [pattern = "", preview] = line.trim().split(" => ");
    const [programs, ...tokens] = pattern.split(" ");
    if (!programs || !isAmong(programs, call.invocation.program)) continue;
    const steps = tokens.filter((token) => !isOption(token));
    const end = follow(steps, call, 0);
    const holds = (token: string) =>
      token.startsWith("!") ? !hasOption(call, token.slice(1)) : hasOption(call, token);
    if (end === undefined || !tokens.filter(isOption).every(holds)) continue;
    return { namesFrom: /\/\*|^\*$/.test(steps.at(-1) ?? "") ? end - 1 : end, preview };
  }
  return undefined;
}
