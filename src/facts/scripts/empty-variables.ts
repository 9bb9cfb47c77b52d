import type { Analysis } from "../../model/analysis.ts";
import type { Finding } from "../../model/finding.ts";
import { isVital } from "../../model/known-paths.ts";

const STOPS_ON_UNSET = /\bset +-[a-z]*u|nounset|^#!.* -[a-z]*u/;
const TAKES_IN_TEXT = /\b(?:source|eval|s?include)\s|(?:^|[\s;])\. /;

/** The variable is not in the environment, the scripts only ever read it, and they take in no other file. */
function isNeverSet(source: string, { runs, variables, sources, line }: Analysis): boolean {
  const name = /^\$[{(]?([A-Za-z_]\w*)[})]?$/.exec(source)?.[1];
  if (!name || runs !== "here" || !variables || variables[name]) return false;
  const setsIt = new RegExp(String.raw`(?<![\w$]|\$[{(])${name}\b|\$\{${name}\W?=`);
  const doubts = [setsIt, TAKES_IN_TEXT, STOPS_ON_UNSET];
  return ![line, ...sources.values()].some((text) => doubts.some((doubt) => doubt.test(text)));
}

/** `rm -rf "$OUT"/*` in a script, where OUT is certain to be empty. */
export const slipsOnEmptyVariable = ({ effect }: Finding, analysis: Analysis): boolean =>
  effect?.kind === "delete" &&
  effect.ifEmpty !== undefined &&
  isVital(effect.ifEmpty) &&
  effect.target.word.holes.every(({ source }) => isNeverSet(source, analysis));
