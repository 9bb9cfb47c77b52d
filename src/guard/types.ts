import type { Analysis } from "../model/analysis.ts";
import type { Caller } from "../model/caller.ts";
import type { Context } from "../model/context.ts";
import type { Finding, Verdict } from "../model/finding.ts";
import type { Subject } from "../model/subject.ts";
import type { Policy } from "../policy/policy.ts";
import type { Exception } from "../policy/schema/settings.ts";

/** A subject, and what its host can tell of the context. */
export interface Line extends Subject, Omit<Context, "home"> {
  /** Present, though perhaps empty, on the terminal's second pass. */
  readonly transcript?: string;
  /** What the person typed, where `command` also has earlier lines, or what an alias or `!!` stands for. */
  readonly typed?: string;
  /** The MCP tool that was called, as `SERVER/TOOL`. */
  readonly mcpTool?: string;
}

/** One line before the guard: what each of the later steps works from. */
export interface Occasion {
  readonly line: Line;
  readonly caller: Caller;
  readonly policy: Policy;
  readonly analysis: Analysis;
}

export interface Decision {
  readonly verdict: Verdict | "need_transcript";
  readonly message?: string;
  readonly suggestion?: string;
  /** The part of the message that tells of a copy. */
  readonly noteOnCopy?: string | undefined;
  /** Something was kept for the line, so `lookAgain` has work once it has run. */
  readonly isWatched?: boolean | undefined;
  /** The part of the message that tells what went while earlier lines ran, where no look followed them. */
  readonly noteOnEarlier?: string | undefined;
  /** Strictest first. */
  readonly findings: readonly Finding[];
  /** If a person may answer the question with "always, in this folder", what `addExceptions` then needs. */
  readonly always?: readonly Exception[];
  readonly analysis: Analysis;
}

/** What the judge or a custom handler says of a line. Its findings are treated like those of any rule. */
export type Opinion = "need_transcript" | { readonly findings: readonly Finding[]; readonly note?: string };

export interface GuardOptions {
  /** Used in place of what `loadPolicy` finds. */
  readonly policy?: Policy;
  readonly secondOpinion?: (occasion: Occasion, ours: readonly Finding[]) => Promise<Opinion>;
}
