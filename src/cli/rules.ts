import { allRules, familyOf } from "../facts/catalogue.ts";
import type { RuleInfo } from "../model/rule.ts";
import { didYouMean } from "../policy/mistakes/closest.ts";

function printExamples(title: string, lines: readonly string[]): void {
  if (lines.length > 0) console.log(`\n${[title, ...lines].join("\n").replaceAll("\n", "\n  ")}`);
}

function printRule({ id, verdict, reason, advice, matches, ignores = [] }: RuleInfo): void {
  console.log(`${id} (${verdict})\n${[reason, advice].filter(Boolean).join(" ")}`);
  printExamples("Flags:", matches);
  printExamples("Allows:", ignores);
}

export function printRules(name: string | undefined, { json }: { json?: boolean }) {
  const all = allRules();
  const chosen = all.filter(({ id }) => name === undefined || id === name || familyOf(id) === name);
  const [first] = chosen;
  if (!first) {
    const names = all.flatMap(({ id }) => [id, familyOf(id)]);
    const hint = didYouMean(name ?? "", names) ?? "`secondlook rules` lists them.";
    throw new Error(`There is no rule or family "${name}". ${hint}`);
  }
  if (json) return console.log(JSON.stringify(chosen, ["id", "verdict", "reason", "advice", "matches", "ignores"]));
  if (first.id === name) return printRule(first);
  const width = Math.max(...chosen.map(({ id }) => id.length));
  for (const { id, verdict, reason } of chosen) console.log(`${id.padEnd(width)}  ${verdict.padEnd(5)}  ${reason}`);
}
