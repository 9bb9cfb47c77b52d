import type { Verdict } from "../../model/finding.ts";

/** One line of the log. A later version may add fields, and never changes the meaning of these. */
export interface AuditRecord {
  readonly version: 1;
  /** ISO 8601, in UTC. */
  readonly time: string;
  readonly host: string;
  /** The MCP tool that was called, as `SERVER/TOOL`. */
  readonly tool?: string | undefined;
  readonly cwd: string;
  /** What the rules and the policy made of the line. */
  readonly verdict: Verdict;
  /** Why it was let through all the same. */
  readonly waived?: "observe" | "pass";
  readonly rules: readonly string[];
  readonly reason: string;
  /** Null for a line that might have been a password. */
  readonly command: string | null;
}

/** Stands in for a line that might have been a password. A reason may quote its line, so that goes too. */
export const WITHHELD = { command: null, reason: "It might have been a password." } as const;
