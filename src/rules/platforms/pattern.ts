import type { Call } from "../../shell/command.ts";
import type { Word } from "../../shell/word.ts";
import { isAmong } from "./glob.ts";
import { hasOption, mayBeValue } from "./options.ts";
import { destroys, endsSubcommand, isAboutOwnSettings } from "./verbs.ts";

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
  /** The last word that the pattern spells out, which the names of resources follow. */
  readonly verb: Word | undefined;
  readonly preview: string | undefined;
}

const MOST_OPERANDS_READ = 24;
const DEEPEST_SUBCOMMAND = 7;

function findDeletingVerb(call: Call, start: number): number | undefined {
  const path: string[] = [];
  for (const [at, word] of call.operands.slice(start, MOST_OPERANDS_READ).entries()) {
    const isValue = mayBeValue(call, word);
    if (isValue && path.length > 0) continue;
    if (destroys(word.text)) {
      const noun = call.operands[start + at + 1]?.text ?? "";
      return start === 0 && isAboutOwnSettings([...path, word.text, noun]) ? undefined : start + at + 1;
    }
    if (endsSubcommand(word.text) || path.length === DEEPEST_SUBCOMMAND) return undefined;
    if (!isValue) path.push(word.text);
  }
  return undefined;
}

/** The place behind the operands that these steps stand for. */
function follow(steps: readonly string[], call: Call, at: number): number | undefined {
  const [step, ...rest] = steps;
  if (!step) return at;
  if (step === "<delete>") return findDeletingVerb(call, at);
  const word = call.operands[at];
  if (!word || at === MOST_OPERANDS_READ) return undefined;
  if (step === "...") return follow(rest, call, at) ?? follow(steps, call, at + 1);
  const end = isAmong(step, word.text.toLowerCase()) ? follow(rest, call, at + 1) : undefined;
  return end ?? (mayBeValue(call, word) && !endsSubcommand(word.text) ? follow(steps, call, at + 1) : undefined);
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
    return { verb: call.operands[end - (steps.at(-1)?.includes("*") ? 2 : 1)], preview };
  }
  return undefined;
}
