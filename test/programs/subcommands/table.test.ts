import { describe, expect, it } from "vitest";
import { isAmong } from "../../../src/base/glob.ts";
import { allPrograms } from "../../../src/programs/look-up.ts";
import { quote } from "../../../src/syntax/shell/word.ts";
import { judgeLine, verdictOf } from "../../support/judge-line.ts";

const linesOf = (patterns) =>
  [patterns].flat().flatMap((each) => each.split("\n").flatMap((line) => line.trim() || []));

const isException = (line) => line.startsWith("except ");

/** The simplest arguments that a pattern's tokens stand for. */
const argumentsFor = (tokens) =>
  tokens
    .filter((token) => token !== "..." && token !== "$" && token !== "^" && !token.startsWith("!"))
    .map((token) => token.split("|")[0].replace("<delete>", "delete").replaceAll("*", "x"))
    .flatMap((token) => (/^-\w=/.test(token) ? [token.slice(0, 2), token.slice(3)] : token))
    .map(quote);

const all = allPrograms().flatMap(({ names, subcommands = [] }) =>
  subcommands.flatMap((row) =>
    row.id && typeof row.commands !== "function"
      ? { ...row, commands: linesOf(row.commands).join("\n"), tools: names }
      : [],
  ),
);

/** Programs that share a rule share its row too. */
const rows = [...new Map(all.map((row) => [`${row.id} ${row.commands}`, row])).values()].map((row) => ({
  ...row,
  tools: all.filter(({ commands }) => commands === row.commands).flatMap(({ tools }) => tools),
}));

/** These rules also look at what the command names, or at the rest of the line. */
const CONDITIONAL = [
  ["docker.everything", "terraform.answered-apply", "forge.overwrite-branch", "dns.delete", "gateway.stop"],
  ["database.reset-task", "system.stop-ssh", "system.stop-vital-service", "system.remove-essential"],
  ["system.remove-unchecked", "network.lock-out", "disk.partition", "access.lock-out", "docker.force-remove"],
].flat();

describe.each(rows)("$id", ({ id, commands, dryRun, tools }) => {
  it("names only programs that it is a rule on", () => {
    const names = linesOf(commands).flatMap((line) => line.replace("except ", "").split(" ")[0].split("|"));
    expect(names.filter((name) => !tools.some((tool) => isAmong(name, tool)))).toEqual([]);
  });

  it.skipIf(CONDITIONAL.includes(id))("asks for every pattern, and is excused only by help or its own dry run", () => {
    for (const line of linesOf(commands).filter((each) => !isException(each))) {
      const [pattern, dryRuns = dryRun] = line.split(" => ");
      const [programs, ...tokens] = pattern.split(" ");
      const lines = tools
        .filter((tool) => isAmong(programs, tool))
        .map((tool) => [tool.replace("*", "x"), ...argumentsFor(tokens)].join(" "));
      const flagged = lines.find((each) => verdictOf(each) === "ask") ?? "";
      expect.soft(flagged, line).not.toBe("");
      const withOption = (option: string) => verdictOf(flagged.replace(/ |$/, ` ${option} `));
      expect.soft(withOption("--help"), line).toBe("allow");
      expect.soft(withOption("--dry-run=false"), line).toBe("ask");
      expect.soft(withOption("--rehearse=true"), line).toBe("ask");
      for (const option of dryRuns?.replaceAll("*", "x").split("|") ?? []) {
        const place = tokens.includes("^") ? argumentsFor(tokens.slice(0, tokens.indexOf("^"))).length + 1 : Infinity;
        expect.soft(verdictOf(flagged.split(" ").toSpliced(place, 0, option).join(" ")), line).toBe("allow");
      }
    }
  });
});

it("lets no row silence the rule on removing secondlook", () => {
  const rules = judgeLine("apt purge python3 secondlook").findings.map(({ rule }) => rule);
  expect(rules).toEqual(["system.remove-essential", "self.remove"]);
});
