import type { Call } from "../../syntax/command.ts";
import { leadingOperands } from "../platforms/operands.ts";
import { changesNothing } from "../platforms/options.ts";
import { matchPatterns } from "../platforms/pattern.ts";
import type { Act, TargetChange, Tool } from "./tool.ts";

const MOST_NAMED = 3;

/** The operands from `start` on, if they are few and plain. Any others may hold a secret. */
function objectFrom(start: number, call: Call): string | undefined {
  const names = leadingOperands(call)
    .slice(start)
    .flatMap(({ word, mayBeValue }) => (mayBeValue ? [] : word.text));
  return names.length <= MOST_NAMED && names.every((name) => /^[\w./@,-]+$/.test(name)) ? names.join(" ") : undefined;
}

function listedChange({ changes = {} }: Tool, call: Call): Act | undefined {
  for (const [change, patterns] of Object.entries(changes)) {
    const match = matchPatterns(patterns, call);
    if (match)
      return {
        change: change as TargetChange,
        object: change === "stop" || change === "delete" ? objectFrom(match.namesFrom, call) : undefined,
      };
  }
  return undefined;
}

/** The change that a call of a tool makes, if any. */
export function changeBy(tool: Tool, call: Call): Act | undefined {
  const change = tool.change?.(call);
  const act = change ? { change } : listedChange(tool, call);
  return act && !changesNothing(call) && !matchPatterns(tool.except ?? "", call) ? act : undefined;
}
