import { groupBy } from "../base/group-by.ts";
import { oncePer } from "../base/memory.ts";
import type { Invocation, Script } from "../syntax/shell/invocation.ts";
import type { Context } from "./context.ts";
import type { Effect } from "./effect.ts";
import type { Shown } from "./shown.ts";
import type { Subject } from "./subject.ts";

/** All that a line would run and change, before any rule has looked at it. */
export interface Analysis extends Context, Pick<Subject, "operations"> {
  /** Empty for a file tool's call, which has one nameless invocation. */
  readonly line: string;
  /** Every command on the line, however deeply nested, in the order they would start. */
  readonly invocations: readonly Invocation[];
  readonly effects: readonly Effect[];
  /** What scripts may do with other settings, or after a failure. Only the gravest of it is among the effects. */
  readonly optional: readonly Invocation[];
  /** The text of each script, recipe and file of settings that was read, by its path. */
  readonly sources: ReadonlyMap<string, string>;
  /** The files that the line prints, if a model reads its output. */
  readonly shown: readonly Shown[];
  /** The folder that the line leaves its shell in, if each `cd` works and the line shows where it leads. */
  readonly endsIn: string | undefined;
  /** Syntax errors, at any depth. What could be read is still in `invocations`. */
  readonly errors: readonly string[];
  /** The limit that stopped the analysis, in words, if one did. */
  readonly limit: string | undefined;
}

/** The script that an effect, a command or a finding on one stands in. */
export const scriptOf = (part: {
  readonly invocation?: Invocation;
  readonly effect?: Effect;
  readonly script?: Script | undefined;
}): Script | undefined => part.script ?? part.effect?.script ?? part.invocation?.script;

/** The line without what its scripts do. */
export const asTyped = (analysis: Analysis): Analysis => ({
  ...analysis,
  invocations: analysis.invocations.filter(({ script }) => !script),
  effects: analysis.effects.filter((effect) => !scriptOf(effect)),
});

const byInvocation = oncePer((effects: readonly Effect[]) => groupBy(effects, ({ invocation }) => invocation));

/** What one command does. */
export const effectsOf = (invocation: Invocation, { effects }: Pick<Analysis, "effects">): readonly Effect[] =>
  byInvocation(effects).get(invocation) ?? [];
