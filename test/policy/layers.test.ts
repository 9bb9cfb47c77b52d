import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { guarded } from "../support/guard.ts";

const RESET = "git reset --hard";

describe("verdicts by rule", () => {
  test.each([
    [{ user: '[rules]\ngit = "allow"' }, "allow"],
    [{ user: '[rules]\n"git.reset-hard" = "block"\ngit = "allow"' }, "block"],
    [{ user: '[rules]\ngi = "allow"' }, "ask"],
    [{ system: '[rules]\ngit = "block"', user: '[rules]\ngit = "ask"' }, "ask"],
    [{ system: 'locked = true\n[rules]\ngit = "block"', user: '[rules]\ngit = "ask"' }, "block"],
    [{ system: 'locked = true\n[rules]\ngit = "allow"', user: '[rules]\ngit = "ask"' }, "ask"],
    [{ project: '[rules]\ngit = "allow"' }, "ask"],
    [{ project: '[rules]\ngit = "block"' }, "block"],
    [{ user: 'profile = "strict"\n[rules]\ngit = "allow"' }, "allow"],
    [{ user: '[rules\ngit = "allow"' }, "ask"],
  ])("%j gives %s", async (texts, verdict) => expect((await guarded(texts).judge(RESET)).verdict).toBe(verdict));

  test("a mistake shows as a note, after the consequence", async () => {
    const { judge } = guarded({ user: "profil = 1" });
    expect(await judge("ls")).toMatchObject({
      verdict: "allow",
      message: expect.stringMatching(/^Policy mistake: .*toml:1: /),
    });
    expect((await judge(RESET)).message).toMatch(/^Discards.*\nPolicy mistake/);
  });

  test("a misspelt rule id shows as a note too", async () => {
    const { message } = await guarded({ user: '[rules]\n"git.rest-hard" = "block"' }).judge(RESET);
    expect(message).toContain(
      'policy.toml:2: no rule or family is called "git.rest-hard". Did you mean "git.reset-hard"?',
    );
  });
});

describe("protected paths", () => {
  const project = '[[protect]]\npath = "var/data"\nverdict = "block"\n[[protect]]\npath = "**/*.pem"';
  test.each([
    ["rm var/data/a", "block"],
    ["rm -r var", "block"],
    ["rm -r v*/da*", "block"],
    ["cd var && echo a >> data/log", "block"],
    ["mv var old", "block"],
    ["cp a var/data/", "block"],
    ["chmod -R a+w var", "block"],
    ["echo a > link/x", "block"],
    ["sed -i s/a/b/ certs/site.pem", "ask"],
    ["find . -name '*.tmp' -delete", "allow"],
    ["rm link", "allow"],
    ["cat var/data/a > var/database", "allow"],
    ["mv a var", "allow"],
    ["rm -rf node_modules build/*.o dist/*", "allow"],
    ["ssh host rm var/data/a", "allow"],
  ])("%s: %s", async (line, verdict) => {
    const box = guarded({ project });
    symlinkSync("var/data", `${box.project}/link`);
    expect((await box.judge(line)).verdict).toBe(verdict);
  });

  test("a user's relative path is protected in any folder", async () => {
    expect(await guarded({ user: '[[protect]]\npath = ".env"' }).outcome("rm api/.env")).toBe("ask policy.protected");
  });

  test("a project's slow patterns and long names cannot outlast the handler", async () => {
    const box = guarded({ project: `[[protect]]\npath = "out/*${"a".repeat(120)}b"\n`.repeat(200) });
    for (let count = 0; count < 2000; count++) box.write(`out/${"a".repeat(240)}${count}`, "");
    expect(await box.outcome("chmod 600 out/a*a*")).toBe("ask policy.limit");
  });

  test("a pattern made to backtrack does not", async () => {
    const { outcome } = guarded({ project: `[[protect]]\npath = "${"**/".repeat(50)}${"*a".repeat(100)}b"` });
    expect(await outcome(`rm ${"a/".repeat(100)}${"a".repeat(250)}`)).toBe("allow");
  });
});

describe("custom rules", () => {
  const rule =
    '[[custom]]\nid = "live"\nprogram = "ship"\nsubcommand = "to live"\nflags = ["-f|--force"]\nunless_flags = ["-dry-run"]\nverdict = "block"\nreason = "Ships."';
  test.each([
    ["ship to live --force", "block custom.live"],
    ["sudo ./ship --config x to live -vf", "block custom.live"],
    ["ship to live", "allow"],
    ["ship to test -f", "allow"],
    ["ship to live -f -dry-run", "allow"],
    ["echo ship to live -f", "allow"],
  ])("%s: %s", async (line, expected) => expect(await guarded({ user: rule }).outcome(line)).toBe(expected));

  test("a project's own can only ask, and never about leaving", async () => {
    const own = (program: string) =>
      `[[custom]]\nid = "x"\nprogram = "${program}"\nverdict = "block"\nreason = "No."\n`;
    const { outcome } = guarded({ project: `${own("ls")}${own("cd")}[rules]\nproject = "block"\nself = "block"` });
    expect([await outcome("ls"), await outcome("cd .."), await outcome("rm .secondlook.toml")]).toEqual([
      "ask project.x",
      "allow",
      "ask self.files",
    ]);
  });
});

describe("exceptions", () => {
  const user = `[[exception]]\nrule = "git"\ncwd = "~/project/scratch"
[[exception]]\ncommand = "git push --force origin wip/*"
[[exception]]\npath = "~/cache"`;
  test.each([
    [`cd scratch && ${RESET}`, "allow"],
    [`cd scratch; ${RESET}`, "ask"],
    [`cd scratch && git -C .. reset --hard`, "ask"],
    [RESET, "ask"],
    ["git push --force origin wip/a", "allow"],
    ["git push --force origin wip/a main", "ask"],
    ["git push --force origin wip/$X", "ask"],
    [`git push --force origin wip/a; ${RESET}`, "ask"],
    ["rm -rf ~/cache/a", "allow"],
    ["rm -rf ~/cache/../notes", "ask"],
    ["rm -rf ~/cache ~/notes", "ask"],
  ])("%s: %s", async (line, verdict) => {
    const box = guarded({ user });
    for (const folder of ["cache/a", "notes"]) box.write(`${box.home}/${folder}/letter.md`, "mine");
    expect((await box.judge(line)).verdict).toBe(verdict);
  });
});

test("a suggestion is offered only if the policy allows it", async () => {
  const line = "git push --force origin topic";
  expect((await guarded().judge(line)).suggestion).toContain("--force-with-lease");
  expect((await guarded({ user: 'deny = ["git push"]' }).judge(line)).suggestion).toBeUndefined();
});

test.each([
  ['"git.reset-hard" = "allow"', "allow", "ask"],
  ['"git.push-force" = "block"', "ask", "block"],
  ['git = "block"\nscript = "allow"', "allow", "allow"],
])("the verdict %j holds inside a script too", async (rules, ...verdicts) => {
  const { write, judge } = guarded({ user: `[rules]\n${rules}` });
  write(
    "package.json",
    JSON.stringify({ scripts: { undo: "git reset --hard", both: "git reset --hard; git push -f" } }),
  );
  const judged = [await judge("npm run undo", { preview: true }), await judge("npm run both", { preview: true })];
  expect(judged.map(({ verdict }) => verdict)).toEqual(verdicts);
});
