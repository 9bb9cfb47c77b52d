import { expect, test } from "vitest";
import { parseConfig } from "../../../src/programs/git/config.ts";
import { situation } from "../../support/situations.ts";

const committed = { "src/a.ts": "old\n" };

test("reads a settings file as git does", () => {
  const { git, write } = situation();
  const text = `# comment [x]
[Alias] ; more
\tst = status -sb   # short
  Nuke="!f() { git reset --hard; echo \\"#1\\"; }; f"
  long = log \\
--oneline
[remote "My.Remote"] mirror
  push = +a:b
  push = +c:d
[branch.main]
  remote =
`;
  const listed = git("config", "--file", write("settings", text), "--list", "-z").split("\0").slice(0, -1);
  const expected = listed.map((entry) => entry.split("\n")).map(([key, value = "true"]) => [key, value]);
  expect(parseConfig(text)).toEqual(expected);
});

test.each([
  ["plain", (text) => text],
  ["with CRLF and a BOM", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
])("an alias is judged by what it runs, in a file that is %s", async (_, saved) => {
  const aliases =
    '[alias]\nundo = reset --hard\nagain = undo\nwipe = "!git checkout . && git clean -fd"\nst = status\nlog = reset --hard\n';
  const home = { ".config/git/config": "[include]\npath = ../../aliases\n", aliases: saved(aliases) };
  const { judge, outcome } = situation({ committed, home, files: { "src/a.ts": "edited\n" } });
  expect((await judge("git undo")).message).toMatch(
    /^Discards your edits to 1 file.* Here that runs: git reset --hard\./,
  );
  expect(await outcome("git -C src again")).toBe("ask git.reset-hard");
  expect(await outcome("cd src && git wipe")).toBe("ask git.checkout-paths");
  for (const line of ["git st", "git log", "ssh example.com git undo"])
    expect.soft(await outcome(line), line).toBe("allow");
});

test.each([
  ["remote.origin.mirror true", "git push", "ask git.push-mirror"],
  ["remote.origin.mirror true", "git push --dry-run", "allow"],
  ["remote.backup.mirror true", "git push", "allow"],
  ["remote.origin.push +refs/heads/*:refs/heads/*", "git push", "ask git.push-force"],
  ["remote.origin.push +refs/heads/*:refs/heads/*", "git push origin main", "ask git.push-force"],
  ["remote.origin.push +refs/heads/wip:refs/heads/wip", "git push origin main", "allow"],
  ["remote.origin.push HEAD:refs/for/main", "git push", "allow"],
  ["remote.origin.fetch +refs/heads/*:refs/heads/*", "git fetch", "ask git.fetch-force"],
  ["remote.origin.fetch +refs/heads/*:refs/remotes/origin/*", "git pull", "allow"],
  ["clean.requireForce false", "git clean -d", "ask git.clean-force"],
  ["clean.requireForce false", "git clean -n", "allow"],
  ["clean.requireForce false", "git -c clean.requireForce=true clean", "allow"],
])("with %s, %s is: %s", async (setting, line, expected) => {
  const setup = [{ git: ["config", ...setting.split(" ")] }];
  expect(await situation({ setup, files: { "notes.md": "mine\n" } }).outcome(line)).toBe(expected);
});

test("with push.default=matching, a forced push names the commits of every branch", async () => {
  const { judge, git, commit, publish } = situation({ committed });
  git("switch", "--create", "topic");
  commit("Topic");
  publish();
  git("reset", "--hard", "main");
  git("switch", "main");
  git("config", "push.default", "matching");
  expect((await judge("git push -f")).message).toMatch(/^Drops 1 commit from origin: \w+ Topic\./);
});

test("with push.default=upstream, it names those of the branch that is tracked", async () => {
  const { judge, git, commit, publish } = situation({ committed });
  commit("Shared");
  publish();
  git("switch", "--create", "topic", "HEAD~");
  git("branch", "--set-upstream-to", "origin/main");
  git("config", "push.default", "upstream");
  expect((await judge("git push -f origin topic")).message).toMatch(/^Drops 1 commit from origin\/main: \w+ Shared\./);
});

test("the user's settings are read from where git's variables put them", async () => {
  const { outcome, write, env } = situation({ committed, files: { "src/a.ts": "edited\n" } });
  const GIT_CONFIG_GLOBAL = write("../elsewhere", "[alias]\nundo = reset --hard\n");
  expect(await outcome("git undo")).toBe("allow");
  expect(await outcome("git undo", { env: { ...env, GIT_CONFIG_GLOBAL } })).toBe("ask git.reset-hard");
});
