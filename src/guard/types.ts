import type { Analysis } from "../engine/analysis.ts";
import type { Finding, Verdict } from "../engine/finding.ts";
import type { Policy } from "../policy/policy.ts";
import type { Environment, Places } from "../system/places.ts";

export type Profile = "default" | "strict" | "read-only";

export interface Line {
  readonly command: string;
  /** May be empty. */
  readonly cwd: string;
  /** Present, though perhaps empty, on the terminal's second pass. */
  readonly transcript?: string;
}

/** Who is asking, and with which settings. */
export interface Caller {
  /** Only the terminal sends passwords and REPL lines, and has a transcript. An agent cannot use or grant a pass. */
  readonly audience: "terminal" | "shell" | "agent";
  /** `secure-terminal`, `claude-code`, `zsh`, `mcp`, ...: recorded in the audit log. */
  readonly host: string;
  readonly places: Places;
  readonly env: Environment;
  /** From `--profile`. */
  readonly profile?: Profile;
  /** Only asking what would happen (`check`, `explain`, `replay`): nothing is logged and no pass is spent. */
  readonly preview?: boolean;
}

export interface Decision {
  readonly verdict: Verdict | "need_transcript";
  readonly message?: string;
  readonly suggestion?: string;
  /** Strictest first. */
  readonly findings: readonly Finding[];
  readonly analysis: Analysis;
}

/** A second look at a line that the rules allow. Its findings are treated like those of any rule. */
export type Opinion = "need_transcript" | { readonly findings: readonly Finding[]; readonly note?: string };

export interface GuardOptions {
  /** Used in place of what `loadPolicy` finds. */
  readonly policy?: Policy;
  readonly secondOpinion?: (analysis: Analysis, policy: Policy) => Promise<Opinion>;
}
