import type { FailMode } from "@secondlook/protocol/settings";
import type { Environment, Places } from "../base/os/places.ts";
import type { Finding } from "./finding.ts";

export type Profile = "default" | "strict" | "read-only";

/** Where lines come from, one after another: a shell, a tab or an agent's session. */
export interface Seat {
  /** The same for all of its lines. */
  readonly id: string;
  /** Pairs an agent's call with the event after it. Calls may overlap, so the next one does not end this one. */
  readonly call?: string | undefined;
  /** The shell that runs the lines. A line is not over while a process that it started there lives. */
  readonly shell?: number | undefined;
  /** The host reports the call as done at once, and lets it run on. */
  readonly isBackground?: boolean | undefined;
  /** An agent's working folder, which counts as a project even with no repository or manifest. */
  readonly workspace?: string | undefined;
}

/** Who is asking, and with which settings. */
export interface Caller {
  /** Only the terminal sends passwords and REPL lines, and has a transcript. An agent cannot use or grant a pass. */
  readonly audience: "terminal" | "shell" | "agent";
  /** `secure-terminal`, `claude-code`, `zsh`, `mcp`, ...: recorded in the audit log. */
  readonly host: string;
  readonly places: Places;
  readonly env: Environment;
  /** secure-terminal itself is calling, and will call again with the transcript. A request that is piped in will not. */
  readonly hasScrollback?: boolean;
  /** Whether the person has already let this line run in spite of the finding. It is not raised or logged again. */
  readonly wasAnswered?: (finding: Finding) => boolean;
  /** Left out, the host's name and the line's folder stand in for it. */
  readonly seat?: Seat | undefined;
  /** Left out by a host that has no deadline or fail mode of its own. */
  readonly deployment?: Deployment;
  /** From `--profile`. */
  readonly profile?: Profile;
  /** Only asking what would happen (`check`, `explain`, `replay`): nothing is logged or copied, and no pass is spent. */
  readonly preview?: boolean;
}

/** The flags' values, or else the terminal's. Functions, so that most lines never read the drop-ins. */
export interface Deployment {
  onError(): FailMode;
  /** The seconds that the host waits, from the start of the process. `deadlineFor` says when the handler gives up. */
  timeout(): number;
}
