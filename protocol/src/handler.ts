import { describeError, failureReply } from "./failure.ts";
import { parseRequest } from "./request.ts";
import { safeReply } from "./sanitise.ts";
import type { Reply, Request } from "./schemas.ts";
import { type FailMode, readSettings } from "./settings.ts";
import { type Output, reserveStdout, respond } from "./stdio.ts";

export type { FailMode, Reply, Request };

export type Handler = (request: Request) => Reply | Promise<Reply>;

/** A function is called only when its value is needed, which for most lines is never. */
type Lazy<Value> = Value | (() => Value);

export interface HandlerOptions {
  /** Names the handler in the note about a failure. */
  readonly name?: string;
  /** The verdict when the handler fails. By default, the terminal's `command_hook_on_error`. */
  readonly onError?: Lazy<FailMode>;
  /** The seconds that the caller waits, by default `command_hook_timeout`. The handler gives up a little sooner. */
  readonly timeout?: Lazy<number>;
  /** False leaves `console` and `process.stdout` alone, which saves a handler that prints nothing a millisecond or two. */
  readonly guardStdout?: boolean;
}

const evaluate = <Value extends string | number>(value: Lazy<Value> | undefined) =>
  typeof value === "function" ? value() : value;

const toOutput = (reply: Reply): Output => ({ stdout: `${JSON.stringify(safeReply(reply))}\n` });

/** Leaves time to reply and exit before a caller that waits `timeout` seconds gives up. */
export const deadlineFor = (timeout: number): number => timeout - Math.min(timeout / 4, 0.5);

function checked(reply: Reply | undefined, request: Request): Reply {
  if (reply?.verdict === "allow" || reply?.verdict === "ask" || reply?.verdict === "block") return reply;
  if (reply?.verdict !== "need_transcript") throw new Error("its reply has no valid verdict");
  if (request.transcript !== undefined) throw new Error("it asked for the transcript twice");
  return reply;
}

/** Makes this process a command hook: answers the request on stdin with `handler`'s reply, and exits. */
export function defineHandler(handler: Handler, options: HandlerOptions = {}): Promise<never> {
  let request: Request | undefined;
  if (options.guardStdout !== false) reserveStdout();
  return respond({
    async answer(input) {
      request = await parseRequest(input);
      return toOutput(checked(await handler(request), request));
    },
    fail(error) {
      const mode = evaluate(options.onError) ?? readSettings().onError;
      return toOutput(failureReply(options.name ?? "the hook", describeError(error, request), mode));
    },
    deadline: () => deadlineFor(evaluate(options.timeout) ?? readSettings().timeout),
  });
}
