import type { Command } from "commander";
import type { RuleInfo } from "../../model/rule.ts";

function printRule({ id, verdict, reason, advice, matches, ignores = [] }: RuleInfo): void {
  console.log(`${id} (${verdict})\n${[reason, advice].filter(Boolean).join(" ")}`);
  for (const [title, lines] of [
    ["Flags:", matches],
    ["Allows:", ignores],
  ] as const) {
    if (lines.length > 0) console.log(`\n${[title, ...lines].join("\n").replaceAll("\n", "\n  ")}`);
  }
}

async function rules(name: string | undefined, { json }: { json?: boolean }) {
  const { allRules, familyOf } = await import("../../facts/catalogue.ts");
  const all = allRules();
  const chosen = all.filter(({ id }) => name === undefined || id === name || familyOf(id) === name);
  const [first] = chosen;
  if (!first) {
    const { didYouMean } = await import("../../policy/mistakes/closest.ts");
    throw new Error(
      `There is no rule or family "${name}". ${
        didYouMean(
          name ?? "",
          all.flatMap(({ id }) => [id, familyOf(id)]),
        ) ?? "`secondlook rules` lists them."
      }`,
    );
  }
  if (json) return console.log(JSON.stringify(chosen, ["id", "verdict", "reason", "advice", "matches", "ignores"]));
  if (first.id === name) return printRule(first);
  const width = Math.max(...chosen.map(({ id }) => id.length));
  for (const { id, verdict, reason } of chosen) console.log(`${id.padEnd(width)}  ${verdict.padEnd(5)}  ${reason}`);
}

export function register(program: Command): void {
  program
    .command("rules")
    .description("list the built-in rules, or show one with its examples")
    .argument("[id]", "a rule, such as git.reset-hard, or a family, such as git")
    .option("--json", "print them as JSON")
    .action(rules);
}
