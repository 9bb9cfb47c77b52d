import { describe, expect, it } from "vitest";
import { FAMILIES } from "../../src/programs/index.ts";
import { isAmong } from "../../src/programs/platforms/glob.ts";
import { quote } from "../../src/syntax/shell/word.ts";
import { judgeLine, verdictOf } from "../support/judge-line.ts";

const linesOf = (patterns = "") => patterns.split("\n").flatMap((line) => line.trim() || []);

/** The simplest arguments that a pattern's tokens stand for. */
function argumentsFor(tokens) {
  return tokens
    .filter((token) => token !== "..." && !token.startsWith("!"))
    .map((token) => quote(token.split("|")[0].replace("<delete>", "delete").replaceAll("*", "x")));
}

const tables = FAMILIES.filter((group) => "rows" in group);
const rows = tables.flatMap(({ rows, names }) => rows().map((row) => ({ ...row, tools: names.split(/\s+/) })));

describe.each(rows)("$id", ({ commands, except, tools, when }) => {
  it("names only programs that trigger its table", () => {
    const names = [...linesOf(commands), ...linesOf(except)].flatMap((line) => line.split(" ")[0].split("|"));
    expect(names.filter((name) => !tools.some((tool) => isAmong(name, tool)))).toEqual([]);
  });

  it.skipIf(when)("asks for every pattern, and not for its help or its preview", () => {
    for (const line of linesOf(commands)) {
      const [pattern, preview] = line.split(" => ");
      const [programs, ...tokens] = pattern.split(" ");
      const lines = tools
        .filter((tool) => isAmong(programs, tool))
        .map((tool) => [tool, ...argumentsFor(tokens)].join(" "));
      const flagged = lines.find((each) => verdictOf(each) === "ask");
      expect.soft(flagged, line).toBeDefined();
      expect.soft(verdictOf(flagged.replace(/ |$/, " --help ")), line).toBe("allow");
      if (preview) expect.soft(verdictOf(`${flagged} ${preview}`), line).toBe("allow");
    }
  });
});

it.each([
  ["kubectl -n shop delete deploy web", "kubectl -n shop delete deploy web --dry-run=client"],
  ["terraform destroy -auto-approve -target=a.b", "terraform plan -destroy -target=a.b"],
  ["cd infra && tofu apply -auto-approve", "cd infra && tofu plan"],
  ["aws s3 rm 's3://a/my files' --recursive", "aws s3 rm 's3://a/my files' --recursive --dryrun"],
  ["aws s3 rb s3://a", undefined],
])("suggests a preview for %s", (line, suggestion) => {
  expect(judgeLine(line).suggestion).toBe(suggestion);
});

it.each([
  ["docker volume rm pgdata cache", "Target: pgdata cache."],
  ["kubectl delete ns/shop", "Target: ns/shop."],
  [
    "aws rds delete-db-instance --db-instance-identifier shop --skip-final-snapshot",
    "Target: --db-instance-identifier shop.",
  ],
  ["az storage blob delete --account-key hunter2 -n a.txt", "Target: -n a.txt."],
  ["curl -X DELETE 'https://ana:hunter2@api.example.com/zones/1?key=hunter2'", "Target: api.example.com/zones/1."],
])("names the resource, and no secret, for %s", (line, detail) => {
  expect(judgeLine(line).findings.map((finding) => finding.detail)).toEqual([detail]);
});

it("finds a subcommand behind any number of options", () => {
  expect(verdictOf(`aws ${"--no-paginate ".repeat(5000)}ec2 terminate-instances`)).toBe("ask");
  expect(verdictOf(`kubectl ${"--request-timeout 5 ".repeat(5000)}delete ns shop`)).toBe("ask");
});
