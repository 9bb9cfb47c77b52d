import type { Analysis } from "../model/analysis.ts";
import type { Finding } from "../model/finding.ts";
import { onlyLooksLikeCommand } from "./look-alikes.ts";
import { matchRules } from "./match.ts";
import { findTampering } from "./rules/own-files.ts";
import { findBehindStrayKeys } from "./stray-keys.ts";

/** Every finding of the built-in rules. `isProgram` tells whether a name is installed. */
export function findRisks(analysis: Analysis, isProgram: (name: string) => boolean): Finding[] {
  const matched = matchRules(analysis).filter(({ invocation }) => !invocation || !onlyLooksLikeCommand(invocation));
  return [...findTampering(analysis), ...matched, ...findBehindStrayKeys(analysis, isProgram)];
}
