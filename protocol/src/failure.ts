import type { Reply, Request } from "./schemas.ts";
import type { FailMode } from "./settings.ts";

const CAUSE_LIMIT = 300;

function sharesRun(word: string, text: string, length: number): boolean {
  for (let at = 0; at + length <= word.length; at++) if (text.includes(word.slice(at, at + length))) return true;
  return false;
}

/** An error's message, less the words that it took from the request: the line may be a password. */
export function describeError(error: unknown, request?: Pick<Request, "command" | "transcript">): string {
  const cause = (error instanceof Error ? error.message || error.name : String(error)).slice(0, CAUSE_LIMIT);
  const { command = "", transcript = "" } = request ?? {};
  const typedWords = new Set(command.split(/\s+/));
  const isQuoted = (word: string) =>
    typedWords.has(word) || sharesRun(word, command, 4) || sharesRun(word, transcript, 10);
  return cause.replace(/[^\s"'`]+/g, (word) => (isQuoted(word) ? "***" : word));
}

/** What the terminal itself would do about a failure, with a note: it cannot see one behind a plain allow. */
export function failureReply(name: string, cause: string, mode: FailMode): Reply {
  return mode === "block"
    ? { verdict: "block", message: `Blocked, ${name} failed: ${cause}` }
    : { verdict: "allow", message: `Not checked, ${name} failed: ${cause}` };
}

export const isFailureNote = (message: string): boolean => /^(Blocked|Not checked), .+ failed: /.test(message);
