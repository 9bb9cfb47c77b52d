import type { FailMode } from "@secondlook/protocol/handler";
import type { Output } from "@secondlook/protocol/respond";
import type { Verdict } from "../engine/finding.ts";
import type { Caller, Decision, Line } from "../guard/types.ts";

/** The flags' values, or else the terminal's. Functions, so that most lines never read the drop-ins. */
export interface Deployment {
  onError(): FailMode;
  /** The seconds that the host waits, from the start of the process. `deadlineFor` says when the handler gives up. */
  timeout(): number;
}

export type Answer = Pick<Decision, "verdict" | "message" | "suggestion"> & Partial<Pick<Decision, "findings">>;
export type FinalAnswer = Answer & { readonly verdict: Verdict };

export type Judge = (line: Line, caller: Caller, deployment: Deployment) => Answer | Promise<Answer>;

/** One host's formats, for one request. */
export interface Adapter {
  /** Undefined for a call that holds no command line. Throws on a malformed one. */
  read(input: string): Line | undefined;
  /** Also called when `read` has thrown. */
  write(answer: FinalAnswer): Output | Promise<Output>;
}
