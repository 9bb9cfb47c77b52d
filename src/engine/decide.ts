import type { Analysis } from "../model/analysis.ts";
import { type Finding, isStricter, type Verdict } from "../model/finding.ts";
import { messageFor } from "./message.ts";
import { pickSuggestion } from "./suggestion.ts";

export interface Outcome {
  readonly verdict: Verdict;
  readonly message?: string;
  readonly suggestion?: string;
  /** Strictest first. */
  readonly findings: readonly Finding[];
}

/** The strictest first. Rules keep their order, and within one the heaviest finding leads. */
function ranked(findings: readonly Finding[]): Finding[] {
  const rules = [...new Set(findings.map(({ rule }) => rule))];
  return findings.toSorted(
    (a, b) =>
      Number(isStricter(b.verdict, a.verdict)) - Number(isStricter(a.verdict, b.verdict)) ||
      rules.indexOf(a.rule) - rules.indexOf(b.rule) ||
      (b.weight ?? 0) - (a.weight ?? 0),
  );
}

/** The strictest finding wins. Its suggestion is offered only if `risksOf` has nothing against it. */
export function decide(
  analysis: Analysis,
  all: readonly Finding[],
  risksOf: (suggested: Analysis) => readonly Finding[],
): Outcome {
  const findings = ranked(all.filter((finding) => finding.verdict !== "allow"));
  const [first, ...rest] = findings;
  if (!first) return { verdict: "allow", findings };

  const outcome = { verdict: first.verdict, message: messageFor([first, ...rest], all), findings };
  const suggestion = pickSuggestion(analysis, findings, risksOf);
  return suggestion ? { ...outcome, suggestion } : outcome;
}
