import { readFileSync, writeFileSync } from "node:fs";
import { Command } from "commander";
import { analyse } from "../src/engine/analyse.ts";
import { findRisks } from "../src/engine/find-risks.ts";
import { letPassIfSpared } from "../src/model/finding.ts";

interface Entry {
  readonly command: string;
  readonly description?: string;
  readonly want?: string;
  readonly cwd?: string;
  /** Cases for another profile are left out. */
  readonly profile?: string;
}

const program = new Command("npm run survey --")
  .description(
    "Judge JSONL corpora of {command, description?, want?} with the built-in rules, and group the prompts by rule",
  )
  .argument("<file...>")
  .option("--rule <prefix>", "list only the rules whose id starts so", "")
  .option("--most <count>", "lines to list for each rule", Number, Number.POSITIVE_INFINITY)
  .option("--passed <regex>", "list instead the allowed entries whose description or command matches")
  .option("--wrong", "list instead the entries whose verdict is not their `want`")
  .option("--record <file>", "save the verdicts, to compare with after a change")
  .option("--against <file>", "list instead the entries whose verdict or rule is not the recorded one")
  .parse();
const options = program.opts<{
  rule: string;
  most: number;
  passed?: string;
  wrong?: boolean;
  record?: string;
  against?: string;
}>();

function readEntries(file: string): Entry[] {
  return readFileSync(file, "utf8")
    .split("\n")
    .flatMap((line, index) => {
      if (line.trim() === "") return [];
      try {
        const entry: Entry = JSON.parse(line.trim());
        if (typeof entry.command === "string") return entry.profile ? [] : [entry];
      } catch {}
      return program.error(`${file}:${index + 1}: not a JSON object with a "command"`);
    });
}

function judge(entry: Entry) {
  const analysis = analyse(entry.command, { cwd: entry.cwd ?? "/home/dev/project", home: "/home/dev" });
  const findings = findRisks(analysis, () => false).filter((finding) => letPassIfSpared(finding).verdict !== "allow");
  const worst = findings.find(({ verdict }) => verdict === "block") ?? findings[0];
  return { ...entry, rule: worst?.rule, verdict: worst?.verdict ?? "allow" };
}

const judged = program.args.flatMap(readEntries).map(judge);
const flagged = judged.filter(({ rule }) => rule);
const show = ({ command, description }: Entry) =>
  `${JSON.stringify(command).slice(1, -1)}${description ? `   # ${description}` : ""}`;

const outcome = ({ verdict, rule }: (typeof judged)[number]) => (rule ? `${verdict} ${rule}` : verdict);

if (options.record) {
  writeFileSync(options.record, JSON.stringify(judged.map((entry) => [show(entry), entry.cwd, outcome(entry)])));
} else if (options.against) {
  const rows: [string, string | null, string][] = JSON.parse(readFileSync(options.against, "utf8"));
  const recorded = new Map(rows.map(([line, cwd, before]) => [`${cwd ?? ""} ${line}`, before]));
  for (const entry of judged) {
    const before = recorded.get(`${entry.cwd ?? ""} ${show(entry)}`);
    if (before && before !== outcome(entry)) console.log(`${before} -> ${outcome(entry)}: ${show(entry)}`);
  }
} else if (options.wrong) {
  const wrong = judged.filter(({ want, verdict }) => (want === "flag" ? verdict === "allow" : want !== verdict));
  for (const entry of wrong) console.log(`want ${entry.want}, got ${entry.rule ?? "allow"}: ${show(entry)}`);
  console.log(`${judged.length - wrong.length} of ${judged.length} right`);
} else if (options.passed) {
  const pattern = new RegExp(options.passed, "i");
  for (const entry of judged) if (!entry.rule && pattern.test(show(entry))) console.log(show(entry));
} else {
  const rules = [...new Set(flagged.map(({ rule }) => rule ?? ""))].filter((id) => id.startsWith(options.rule));
  for (const id of rules.sort()) {
    const entries = flagged.filter(({ rule }) => rule === id);
    console.log(`${id} (${entries.length})`);
    for (const entry of entries.slice(0, options.most)) console.log(`  ${show(entry)}`);
  }
  console.log(`${flagged.length} prompts in ${judged.length} lines`);
}
