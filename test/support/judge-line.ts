import { analyse } from "../../src/engine/analyse.ts";
import { decide } from "../../src/engine/decide.ts";
import { findRisks } from "../../src/engine/find-risks.ts";
import { letPassIfSpared } from "../../src/model/finding.ts";

const PROJECT = { cwd: "/home/dev/project", home: "/home/dev" };

const risks = (analysis) => findRisks(analysis, () => false).map(letPassIfSpared);

/** The built-in rules' outcome for a line, with no policy and no facts. */
export function judgeLine(line: string, context = {}) {
  const analysis = analyse(line, { ...PROJECT, ...context });
  return { ...decide(analysis, risks(analysis), risks), analysis };
}

export const verdictOf = (line: string, context = {}) => judgeLine(line, context).verdict;

/** Not a line for a REPL, half a command, or one with stray keys in front. */
export function isWholeShellCommand(line: string) {
  const { findings, analysis } = judgeLine(line);
  const isShell = ({ invocation }) => {
    let top = invocation;
    while (top?.parent) top = top.parent;
    return analysis.invocations.includes(top);
  };
  return analysis.errors.length === 0 && !line.endsWith("\\") && findings.every(isShell);
}
