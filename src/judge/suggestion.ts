import { safeSuggestion } from "@secondlook/protocol/sanitise";
import { analyse } from "../engine/analyse.ts";
import { startsWithProgram } from "../guard/real-program.ts";
import type { Analysis } from "../model/analysis.ts";
import type { Caller } from "../model/caller.ts";

const PROSE_OR_TEMPLATE = /[a-z]\.$|<[\w -]+>|\s(?:the|your|a|instead|first|sure)(?:\s|$)/i;

/** The model's suggestion, if it is another line that can be run as it stands. The rules then have their say. */
export function usableSuggestion(suggestion: string, original: Analysis, caller: Caller): string | undefined {
  const line = safeSuggestion(suggestion);
  // The model saw placeholders where the secrets were.
  if (!line || /redacted/i.test(line) || PROSE_OR_TEMPLATE.test(line) || line === original.line.trim())
    return undefined;
  const suggested = analyse(line, original);
  const startsAlike = suggested.invocations[0]?.program === original.invocations[0]?.program;
  return suggested.errors.length === 0 && (startsAlike || startsWithProgram(suggested, caller)) ? line : undefined;
}
