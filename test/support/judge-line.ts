import { analyse } from "../../src/engine/analyse.ts";
import { decide } from "../../src/engine/decide.ts";
import { findRisks } from "../../src/engine/find-risks.ts";

export const PROJECT = { cwd: "/home/dev/project", home: "/home/dev" };

const risks = (analysis) => findRisks(analysis, () => false);

/** The built-in rules' outcome for a line, with no policy and no facts. */
export function judgeLine(line: string, context = {}) {
  const analysis = analyse(line, { ...PROJECT, ...context });
  return decide(analysis, risks(analysis), risks);
}

export const verdictOf = (line: string, context = {}) => judgeLine(line, context).verdict;
