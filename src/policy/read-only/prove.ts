import { isSink } from "../../base/os/links.ts";
import { isSocket } from "../../base/paths.ts";
import type { Analysis } from "../../model/analysis.ts";
import type { Effect } from "../../model/effect.ts";
import { isUsualProgram } from "../../programs/complete.ts";
import { findShellTrick, isHarmlessVariable } from "../../programs/shell/variables.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { brief } from "../modes/refusal.ts";
import { findAction, isKnownReader } from "./arguments.ts";

export interface Obstacle {
  /** A clause with no full stop: `"find -delete" is not read-only`. */
  readonly why: string;
  readonly invocation?: Invocation;
}

/** Whether a program may be considered at all. Its arguments are then checked, as far as they are known. */
export type Trust = (invocation: Invocation) => boolean;

const knownReaders: Trust = (invocation) => isUsualProgram(invocation) && isKnownReader(invocation.program);

const notReadOnly = (text: string) => `"${brief(text)}" may not be read-only`;

function whyNot(invocation: Invocation, trusts: Trust): string | undefined {
  const { name, program, assignments, redirects } = invocation;
  if (name && !trusts(invocation)) return `"${brief(name.text)}" is not on the list`;
  const variable = [...assignments].find(([key, value]) => !isHarmlessVariable(key, value));
  if (variable) return notReadOnly(`${variable[0]}=`);
  const redirect = redirects.find(({ mode, target }) =>
    mode === "read" ? isSocket(target.text) : target.kind !== "literal" || !isSink(target.text),
  );
  if (redirect) return `it would write to "${brief(redirect.target.text)}"`;
  const action = findAction(invocation);
  return action === undefined ? undefined : notReadOnly(`${program} ${action}`);
}

const acts = (effect: Effect) => effect.kind !== "open" && !("target" in effect && effect.target.zone === "sink");

/** Undefined when the line provably changes nothing: every command, argument, variable and redirect is accounted for. */
export function whyNotReadOnly(analysis: Analysis, trusts: Trust = knownReaders): Obstacle | undefined {
  for (const invocation of analysis.invocations) {
    const why = whyNot(invocation, trusts);
    if (why) return { why, invocation };
  }
  const { invocation } = analysis.effects.find(acts) ?? {};
  if (invocation)
    return { why: analysis.operations ? "no file may be changed" : notReadOnly(invocation.program), invocation };
  if (analysis.errors.length > 0 || analysis.limit) return { why: "the line cannot be read in full" };
  const trick = findShellTrick(analysis.line);
  return trick ? { why: notReadOnly(trick) } : undefined;
}
