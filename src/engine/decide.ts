import { cutAfter } from "../base/text.ts";
import type { Analysis } from "../model/analysis.ts";
import { type Finding, isStricter, type Verdict } from "../model/finding.ts";
import { pickSuggestion } from "./suggestion.ts";

export interface Outcome {
  readonly verdict: Verdict;
  readonly message?: string;
  readonly suggestion?: string;
  /** Strictest first. */
  readonly findings: readonly Finding[];
}

const MOST_OTHERS_SHOWN = 2;
const LONGEST_DETAIL = 400;

function describe(first: Finding, rest: readonly Finding[]): string {
  const { reason, detail = "", advice, rule } = first;
  const shown = cutAfter(detail, LONGEST_DETAIL);
  const others = new Map(rest.filter((other) => other.rule !== rule).map((other) => [other.rule, other.reason]));
  return [
    [reason, shown, advice, `[${rule}]`].filter(Boolean).join(" "),
    ...[...others].slice(0, MOST_OTHERS_SHOWN).map(([id, why]) => `Also: ${why} [${id}]`),
  ].join("\n");
}

/** Stage 6: the strictest finding wins. Its suggestion is offered only if `risksOf` has nothing against it. */
export function decide(
  analysis: Analysis,
  all: readonly Finding[],
  risksOf: (suggested: Analysis) => readonly Finding[],
): Outcome {
  const findings = all
    .filter((finding) => finding.verdict !== "allow")
    .sort((a, b) => Number(isStricter(b.verdict, a.verdict)) - Number(isStricter(a.verdict, b.verdict)));
  const [first, ...rest] = findings;
  if (!first) return { verdict: "allow", findings };

  const outcome = { verdict: first.verdict, message: describe(first, rest), findings };
  const suggestion = pickSuggestion(analysis, findings, risksOf);
  return suggestion ? { ...outcome, suggestion } : outcome;
}
