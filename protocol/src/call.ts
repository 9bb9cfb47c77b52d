import { encodeRequest, exchange, type ProcessOptions, type RawReply } from "./exchange.ts";
import { failureReply } from "./failure.ts";
import { MESSAGE_LIMIT, SUGGESTION_LIMIT } from "./sanitise.ts";
import type { FailMode, TranscriptMode } from "./settings.ts";

export interface TypedLine {
  readonly command: string;
  readonly cwd?: string;
  /** What the window shows. The handler gets it only by asking, and only as far as `transcript` lets it. */
  readonly scrollback?: string;
}

export interface CallOptions extends ProcessOptions {
  /** As `command_hook_on_error`. The default is allow. */
  readonly onError?: FailMode;
  /** As `command_hook_transcript`. The default is none. */
  readonly transcript?: TranscriptMode;
}

/** What the person at the terminal gets. */
export interface Outcome {
  readonly verdict: "allow" | "ask" | "block";
  readonly message: string;
  readonly suggestion: string;
  /** Why the verdict is the fail mode's and not the handler's. */
  readonly error?: string;
}

function transcriptOf(scrollback: string, mode: TranscriptMode): string {
  if (mode === "full") return scrollback;
  const lines = Number(/^tail:(\d+)$/.exec(mode)?.[1]);
  return lines > 0 ? scrollback.split("\n").slice(-lines).join("\n") : "";
}

const textOf = (value: unknown) => (typeof value === "string" ? value : "");

/** The message and suggestion as the terminal alters them. */
export const asShown = ({ message, suggestion }: RawReply) => ({
  message: textOf(message)
    .replace(/[^\n\t -~]/gu, "_")
    .slice(0, MESSAGE_LIMIT),
  suggestion: textOf(suggestion)
    .replace(/\r\n|[\r\n\t]/g, " ")
    .replace(/[^ -~]/g, "")
    .slice(0, SUGGESTION_LIMIT)
    .trim(),
});

/** Plays the terminal for one line: starts the handler `argv`, and once more if it asks for the transcript. */
export async function callHandler(
  argv: readonly string[],
  { command, cwd = "", scrollback = "" }: TypedLine,
  options: CallOptions = {},
): Promise<Outcome> {
  const { onError = "allow", transcript = "none" } = options;
  const send = (extra = {}) => exchange(argv, encodeRequest({ version: 1, command, cwd, tab: "", ...extra }), options);
  try {
    let reply = await send();
    if (reply.verdict === "need_transcript") reply = await send({ transcript: transcriptOf(scrollback, transcript) });
    if (reply.verdict === "need_transcript") throw new Error("it asked for the transcript twice");
    return { verdict: reply.verdict, ...asShown(reply) };
  } catch (thrown) {
    const error = (thrown as Error).message;
    return { verdict: onError, ...asShown(failureReply("the hook", error, onError)), error };
  }
}
