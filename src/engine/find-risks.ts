import { matchRules } from "../rules/match.ts";
import { findTampering } from "../rules/self/files.ts";
import type { Analysis } from "./analysis.ts";
import type { Finding } from "./finding.ts";
import { findBehindStrayKeys } from "./stray-keys.ts";

/** Stage 5: every finding of the built-in rules. `isProgram` tells whether a name is installed. */
export function findRisks(analysis: Analysis, isProgram: (name: string) => boolean): Finding[] {
  return [...findTampering(analysis), ...matchRules(analysis), ...findBehindStrayKeys(analysis, isProgram)];
}
