import type { Analysis } from "../../model/analysis.ts";
import { scriptOf } from "../../model/analysis.ts";
import type { Finding, Verdict } from "../../model/finding.ts";
import { isVital } from "../../model/known-paths.ts";
import { withOrigin } from "../../model/script-origin.ts";
import type { Script } from "../../syntax/shell/invocation.ts";
import type { FactFinding } from "../rules.ts";
import { FACT_RULES } from "../rules.ts";

/** A site's bucket or branch holds only its latest build. */
const publishesSite = ({ invocation }: Finding) =>
  invocation?.args.some(({ text }) => text.endsWith("gh-pages") || (text === "sync" && invocation.program === "aws"));

/** Scripts are written to put files in place, and to clear a program's own folders. */
function isUsualWork({ effect, isRoutineInScripts }: Finding): boolean {
  if (!effect || !("target" in effect) || effect.kind === "send") return isRoutineInScripts === true;
  if (effect.kind !== "delete") return effect.target.zone !== "disk";
  const { zone, inHome = "", path = "" } = effect.target;
  return (
    effect.extent !== "named" || zone === "system" || inHome.startsWith(".cache/") || /\/(?:dist|build)$/.test(path)
  );
}

/** The script shows all that the finding rests on. */
function isSpelledOut({ uncertain, effect, invocation }: Finding): boolean {
  if (effect && "target" in effect)
    return effect.target.path !== undefined && effect.target.word.kind !== "unknown" && !uncertain;
  return !uncertain && (effect !== undefined || (invocation?.args.every(({ kind }) => kind !== "unknown") ?? false));
}

const STOPS_ON_UNSET = /\bset +-[a-z]*u|nounset|^#!.* -[a-z]*u/;

/** Nothing sets the variable: it is not in the environment, the scripts only ever read it, and they take in no other file. */
function isNeverSet(source: string, { runs, variables, sources, line }: Analysis): boolean {
  const name = /^\$[{(]?([A-Za-z_]\w*)[})]?$/.exec(source)?.[1];
  if (!name || runs !== "here" || !variables || variables[name]) return false;
  const maySet = new RegExp(
    String.raw`(?<![\w$]|\$[{(])${name}\b|\b(?:source|eval|s?include)\s|(?:^|[\s;])\. |\$\{${name}\W?=`,
  );
  return ![line, ...sources.values()].some((text) => maySet.test(text) || STOPS_ON_UNSET.test(text));
}

/** `rm -rf "$OUT"/*`, where OUT is certain to be empty. */
const slipsOnEmptyVariable = ({ effect }: Finding, analysis: Analysis) =>
  effect?.kind === "delete" &&
  effect.ifEmpty !== undefined &&
  isVital(effect.ifEmpty) &&
  effect.target.word.holes.every(({ source }) => isNeverSet(source, analysis));

/** What a finding in a script is worth, on every run of that script. */
function verdictInScript(finding: Finding, { reach }: Script, analysis: Analysis): Verdict {
  const { verdict } = finding;
  if (reach === "certain" && slipsOnEmptyVariable(finding, analysis)) return verdict;
  if (!isSpelledOut(finding)) return "allow";
  // Too grave to pass in silence, but a branch that may never run is no reason to refuse the script.
  if (verdict === "block") return reach === "certain" ? "block" : "ask";
  return reach === "certain" && !isUsualWork(finding) && !publishesSite(finding) ? verdict : "allow";
}

/** Of what is found in scripts, only what is definite stays an objection. */
export const onlyDefinite = (findings: readonly Finding[], analysis: Analysis): FactFinding[] =>
  findings.map((finding) => {
    const script = scriptOf(finding);
    if (!script) return finding;
    const { id: rule, advice } = FACT_RULES.riskyScript;
    return {
      ...withOrigin(finding),
      rule,
      advice,
      verdict: verdictInScript(finding, script, analysis),
      cause: finding.rule,
    };
  });
