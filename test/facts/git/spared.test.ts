import { expect, test } from "vitest";
import { analyse } from "../../../src/engine/analyse.ts";
import { lookUp } from "../../../src/facts/git/discards.ts";
import { situation } from "../../support/situations.ts";

const committed = { "src/a.ts": "a\n", "docs/b.md": "b\n", ".gitignore": "dist\nnode_modules\n.env\n" };

const DISCARDS = [
  "git reset --hard",
  "git reset --hard origin/main",
  "git fetch && git reset --hard origin/main",
  "git checkout .",
  "git checkout -f main",
  "git checkout HEAD -- src",
  "git restore -SW src",
  "git switch --discard-changes main",
  "git rm -rf src",
  "git checkout-index -af",
  "git reset --hard && git clean -fd",
  "cd src && git status && git restore .",
  "sh -c 'git reset --hard'",
];

test("a discard passes in silence where there is nothing to discard, and asks where there is", async () => {
  const { judge, outcome, publish, write } = situation({ committed });
  publish();
  for (const line of DISCARDS) {
    const { verdict, message } = await judge(line);
    expect.soft([verdict, message], line).toEqual(["allow", undefined]);
  }
  write("src/a.ts", "edited\n");
  for (const line of DISCARDS) expect.soft(await outcome(line), line).toMatch(/^ask git\./);
});

test("a reset to what is fetched first asks if there are untracked files, or commits that were not pushed", async () => {
  const { git, judge, publish, write } = situation({ committed });
  const said = async () => (await judge("git fetch && git reset --hard origin/main")).message;
  publish();
  write("notes.md", "new\n");
  expect(await said()).toContain("the fetch may bring files that replace untracked ones");
  git("add", "notes.md");
  git("commit", "-m", "Add notes");
  expect(await said()).toMatch(/^Drops 1 commit/);
});

test("edits that the line commits first are not lost, and dropped commits get no suggestion that drops them too", async () => {
  const { git, judge, outcome, write } = situation({ committed });
  write("src/a.ts", "edited\n");
  expect(await outcome("git add -A && git commit -m a && git reset --hard")).toBe("allow");
  expect(await outcome("git add -A && git reset --hard")).toBe("ask git.reset-hard");
  git("commit", "-am", "Edit");
  expect(await judge("git reset --hard HEAD~1")).not.toHaveProperty("suggestion");
});

test("nothing passes on a guess", async () => {
  const { judge, outcome, publish } = situation({ committed });
  publish();
  for (const line of [
    "make && git reset --hard",
    "echo x > src/a.ts; git checkout .",
    "git stash pop && git reset --hard",
    "git reset --hard origin/gone",
    'git reset --hard "$COMMIT"',
    "git checkout $(git diff --name-only main)",
    "git restore --pathspec-from-file=list",
    "git -c core.excludesFile=x clean -fd",
    "export GIT_DIR=../other; git reset --hard",
    "git --work-tree=.. reset --hard",
    "ssh example.com git reset --hard",
    "git branch -D @{-1}",
    "git push --force",
    "git push origin :gone",
  ]) {
    expect.soft(await outcome(line), line).toMatch(/^ask git\./);
  }
  expect(await outcome("git reset --hard", { profile: "strict" })).toBe("block git.reset-hard");
  expect(await judge("git reset --hard", { audience: "terminal" })).toMatchObject({
    verdict: "ask",
    message: expect.stringMatching(/^Discards any edits; there are none so far\./),
  });
});

test("an untracked file in the way of a commit's file is a loss", async () => {
  const { judge, git, commit, write } = situation({ committed });
  git("switch", "--create", "other");
  commit("Notes", { "notes.md": "theirs\n" });
  git("switch", "main");
  expect((await judge("git reset --hard other")).verdict).toBe("allow");
  write("notes.md", "mine\n");
  for (const line of [
    "git reset --hard other",
    "git checkout -f other",
    "git checkout other .",
    "git restore -s other .",
  ]) {
    expect.soft((await judge(line)).message, line).toMatch(/^Overwrites 1 untracked file: notes\.md\./);
  }
});

test("a clean passes if all that it deletes can be made again", async () => {
  const { judge, write } = situation({ committed, files: { "dist/a.js": "x", "node_modules/a/index.js": "x" } });
  expect((await judge("git clean -fdx")).verdict).toBe("allow");
  write(".env", "KEY=placeholder\n");
  expect((await judge("git clean -fd")).verdict).toBe("allow");
  expect((await judge("git clean -fdx -e .env")).verdict).toBe("allow");
  expect((await judge("git clean -fdx")).message).toMatch(/^Deletes 1 untracked file: \.env\./);
});

test("a branch or a stash that holds something asks, with the command that brings it back", async () => {
  const { judge, outcome, git, commit, write } = situation({ committed });
  git("branch", "merged");
  git("switch", "--create", "spike");
  commit("Spike");
  git("branch", "twin");
  for (const line of ["git branch -D merged", "git switch main && git branch -D spike", "git stash clear"]) {
    expect.soft(await outcome(line), line).toBe("allow");
  }
  git("switch", "main");
  expect(await outcome("git branch -D twin && git branch -D spike")).toBe("ask git.branch-force-delete");
  git("branch", "-D", "twin");
  write("src/a.ts", "edited\n");
  git("stash");

  const state = () => git("rev-parse", "spike") + git("diff");
  const tip = git("rev-parse", "spike");
  for (const args of ["branch -D spike", "stash drop"]) {
    const [, recovery] = /To get that back: git ([\w ~-]*\w)/.exec((await judge(`git ${args}`)).message);
    git(...args.split(" "));
    git(...recovery.split(" "));
  }
  expect(state()).toMatch(new RegExp(`^${tip}[^]*\\+edited`));
});

function inConflict() {
  const box = situation({ committed });
  box.git("branch", "other");
  box.commit("Theirs", { "src/a.ts": "theirs\n", "docs/b.md": "theirs\n" });
  box.git("switch", "other");
  box.commit("Ours", { "src/a.ts": "ours\n" });
  expect(() => box.git("merge", "main")).toThrow();
  return box;
}

test("giving up a merge passes, and hands over only what was resolved by hand", async () => {
  const { write, project, home, probe, outcome } = inConflict();
  expect(await outcome("git reset --hard")).toBe("allow");
  write("src/a.ts", "resolved\n");
  expect(await outcome("git reset --merge")).toBe("ask git.reset-hard");
  for (const line of ["git merge --abort", "git checkout --ours src/a.ts"]) {
    const analysis = analyse(line, { cwd: project, home, runs: "here" });
    const findings = await lookUp([], { analysis, probe: probe() });
    expect.soft(findings, line).toMatchObject([{ verdict: "allow", atStake: { paths: [`${project}/src/a.ts`] } }]);
  }
});

test("without copies, it asks about what was resolved by hand", async () => {
  const { write, places, outcome } = inConflict();
  write(`${places.configHome}/secondlook/policy.toml`, "version = 1\nundo = false\n");
  expect(await outcome("git merge --abort")).toBe("allow");
  write("src/a.ts", "resolved\n");
  expect(await outcome("git merge --abort")).toBe("ask git.only-copy");
});

test("a tag that exists asks, with the command that brings it back", async () => {
  const { judge, outcome, git } = situation({ setup: [{ git: ["tag", "-m", "First", "v1"] }] });
  expect(await outcome("git tag -d v2")).toBe("allow");
  expect((await judge("git tag -d v1")).message).toContain(`git tag v1 ${git("rev-parse", "--short", "v1").trim()}`);
});

test("removing a worktree asks about the commits that were made there on no branch", async () => {
  const { outcome, git, commit } = situation({ committed });
  git("worktree", "add", "--detach", "../trial");
  expect(await outcome("git worktree remove ../trial")).toBe("allow");
  commit("Trial", {}, "../trial");
  expect(await outcome("git worktree remove ../trial")).toBe("ask git.orphaned-commits");
});

test("removing a worktree asks about the secrets that git ignores there", async () => {
  const { outcome, git, write } = situation({ committed });
  git("worktree", "add", "../trial");
  write("../trial/node_modules/a.js", "x");
  expect(await outcome("git worktree remove --force ../trial")).toBe("allow");
  write("../trial/.env", "KEY=placeholder\n");
  expect(await outcome("git worktree remove ../trial")).toBe("ask git.only-copy");
});

test("a comment changes nothing, and a repository that cannot be seen is not taken for clean", async () => {
  const { outcome } = situation({ committed, files: { "docs/b.md": "edited\n" } });
  expect(await outcome("git checkout docs # not --work-tree")).toBe("ask git.checkout-edited");
  expect(await outcome("git --git-dir=.git checkout docs")).toBe("ask git.checkout-edited");
  expect(await outcome("git --git-dir=.git checkout main")).toBe("allow");
});

test("a question says why it is asked where nothing is lost so far, and says a loss once", async () => {
  const { commit, git, judge, publish } = situation({ committed });
  commit("Second", { "src/a.ts": "second\n" });
  publish();
  expect((await judge("./generate && git checkout .")).message).toBe(
    "Discards any edits; there are none so far. An earlier command on the line may change that. [git.checkout-paths]",
  );
  git("commit", "--amend", "--message", "Reworded");
  expect((await judge("git push -f origin main")).message).toMatch(/^Drops 1 commit [^.]*\. --force-with-lease/);
});

test("a branch may go once a squash merge has brought in all that it changed", async () => {
  const { git, write, outcome } = situation({ committed });
  const commitOn = (branch: string, content: string) => {
    git("switch", branch);
    write("src/a.ts", content);
    git("commit", "-am", content);
    git("switch", "main");
  };
  git("branch", "topic");
  commitOn("topic", "first\n");
  expect(await outcome("git branch -D topic")).toMatch(/^ask/);
  git("merge", "--squash", "topic");
  git("commit", "-m", "squashed");
  expect(await outcome("git branch -D topic")).toBe("allow");
  commitOn("topic", "second\n");
  expect(await outcome("git branch -D topic")).toMatch(/^ask/);
});

const person = { audience: "shell" } as const;

test("a person's discard of named files passes with a copy, and asks where none is whole", async () => {
  const { judge, outcome, write, git, places } = situation({
    committed,
    files: { "src/a.ts": "edited\n", "docs/b.md": "edited\n" },
  });
  for (const line of [
    "git restore src/a.ts",
    "git checkout -- src/a.ts docs/b.md",
    "git checkout HEAD src/a.ts && git restore docs/b.md",
    "git rm -f src/a.ts",
  ]) {
    expect
      .soft(await judge(line, person), line)
      .toMatchObject({ verdict: "allow", message: expect.stringMatching(/^Kept a copy/) });
    expect.soft(await outcome(line), line).toMatch(/^ask git\./);
  }
  for (const line of [
    "git restore .",
    "git restore src",
    "git restore '*.ts'",
    "git reset --hard",
    "make; git restore src/a.ts",
  ])
    expect.soft(await outcome(line, person), line).toMatch(/^ask git\./);
  expect(await outcome("git restore src/a.ts", { audience: "terminal" })).toBe("ask git.restore");

  git("add", "src/a.ts");
  write("src/a.ts", "edited after staging\n");
  expect(await outcome("git restore src/a.ts", person)).toBe("allow");
  expect(await outcome("git restore -SW src/a.ts", person)).toBe("ask git.restore");
  write(`${places.configHome}/secondlook/policy.toml`, "undo = false\n");
  expect(await outcome("git restore src/a.ts", person)).toBe("ask git.restore");
});

test("a person may drop one stash or tag, and is told how to get it back", async () => {
  const { judge, outcome, git, write } = situation({ committed });
  for (const name of ["one", "two"]) {
    git("tag", name);
    write("src/a.ts", name);
    git("stash");
  }
  for (const line of ["git stash drop", "git stash drop 1", "git tag -d one"]) {
    expect
      .soft(await judge(line, person), line)
      .toMatchObject({ verdict: "allow", message: expect.stringContaining("To get that back: git ") });
    expect.soft(await outcome(line), line).toMatch(/^ask git\./);
  }
  for (const line of [
    "git stash clear",
    "git stash drop; git stash drop",
    "git tag -d one two",
    "git stash && git stash drop",
  ])
    expect.soft(await outcome(line, person), line).toMatch(/^ask git\./);
});

test("a topic branch may be deleted on the remote once it is merged", async () => {
  const { outcome, git, commit, publish } = situation({ committed });
  for (const name of ["done", "develop", "release/1.2"]) git("branch", name);
  git("switch", "--create", "open");
  commit("Open", { "src/a.ts": "open\n" });
  git("switch", "main");
  publish();
  for (const line of [
    "git push origin --delete done",
    "git push origin :done",
    "git branch -d done && git push -d origin done",
  ])
    expect.soft(await outcome(line), line).toBe("allow");
  for (const refs of ["open", "done open", "main", "develop", "release/1.2", "v1"])
    expect.soft(await outcome(`git push origin --delete ${refs}`), refs).toBe("ask git.push-delete");
  git("merge", "--squash", "open");
  git("commit", "-m", "Squashed");
  expect(await outcome("git push origin --delete open")).toBe("allow");
});

test("a person's discard has its note whatever the file is", async () => {
  const { judge } = situation({ committed: { "run.log": "old\n" }, files: { "run.log": "new\n" } });
  expect((await judge("git restore run.log", person)).message).toMatch(/^Kept a copy of 1 file/);
});
