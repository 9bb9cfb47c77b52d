import { expect, test } from "vitest";
import { repository } from "../../support/repository.ts";

const FILES = { "src/a.ts": "a\n", "src/b.ts": "b\n", "docs/c.md": "c\n", notes: "n\n", ".gitignore": "*.log\n" };

function withEdits() {
  const repo = repository(FILES);
  repo.write("src/a.ts", "unstaged\n");
  repo.write("docs/c.md", "unstaged\n");
  repo.write("src/b.ts", "staged\n");
  repo.git("add", "src/b.ts");
  return repo;
}

test("names the edits that each command discards", async () => {
  const { judge } = withEdits();
  for (const [line, lost] of Object.entries({
    "git reset --hard": "3 files: docs/c.md, src/a.ts, ...",
    "git reset --merge": "1 file: src/b.ts.",
    "git checkout -f": "3 files: docs/c.md, src/a.ts, ...",
    "git switch --discard-changes main": "3 files: docs/c.md, src/a.ts, ...",
    "git checkout -f -- docs": "1 file: docs/c.md.",
    "git checkout .": "2 files: docs/c.md, src/a.ts.",
    "git checkout -- src/": "1 file: src/a.ts.",
    "git checkout HEAD src": "2 files: src/a.ts, src/b.ts.",
    "git checkout docs src": "2 files: docs/c.md, src/a.ts.",
    "git checkout docs": "1 file: docs/c.md.",
    "git restore src": "1 file: src/a.ts.",
    "git restore -SW src": "2 files: src/a.ts, src/b.ts.",
    "git restore '*.md'": "1 file: docs/c.md.",
    "git restore src/*.ts": "1 file: src/a.ts.",
    "git restore . ':!src'": "1 file: docs/c.md.",
    "git rm -rf docs": "1 file: docs/c.md.",
    "cd src && git restore .": "1 file: a.ts.",
    "git -C src -C ../docs checkout .": "1 file: c.md.",
    "sudo sh -c 'git restore docs'": "1 file: docs/c.md.",
  })) {
    expect.soft(await judge(line), line).toMatchObject({ verdict: "ask", reason: `Discards your edits to ${lost}` });
  }
});

test("keeps the rule's verdict and words where the repository has nothing to add", async () => {
  const { judge } = withEdits();
  for (const line of [
    "git restore notes",
    'git restore "$FILE"',
    "ssh example.com git reset --hard",
    "docker exec app git reset --hard",
    "cd .. && git reset --hard",
    'git -C "$APP" reset --hard',
    "git --git-dir=../other.git reset --hard",
    "GIT_WORK_TREE=.. git reset --hard",
    "git stash && git reset --hard",
  ]) {
    expect.soft(await judge(line), line).toMatchObject({ verdict: "ask", reason: expect.not.stringMatching(/\d/) });
  }
  expect(await judge("git reset --hard", { cwd: "" })).toMatchObject({ verdict: "ask" });
});

test("a branch that shares a folder's name is checked out in silence", async () => {
  const { git, judge } = withEdits();
  git("branch", "docs");
  git("update-ref", "refs/remotes/origin/src", "HEAD");
  for (const line of ["git checkout docs", "git checkout src", "git checkout notes", "git checkout main"]) {
    expect.soft((await judge(line)).verdict, line).toBe("allow");
  }
});

test("names the files that a clean deletes", async () => {
  const { write, judge, git } = repository(FILES);
  for (const file of ["new.txt", "ideas/one", "debug.log"]) write(file, "x");
  git("init", "nested");
  for (const [line, lost] of Object.entries({
    "git clean -f": "1 untracked file: new.txt.",
    "git clean -fd": "2 untracked files: new.txt, ideas/one.",
    "git clean -fdq -e new.txt": "1 untracked file: ideas/one.",
    "git clean -fX": "1 untracked file: debug.log.",
    "git clean -fdx": "3 untracked files: new.txt, ideas/one, debug.log.",
    "git clean -f ideas": "1 untracked file: ideas/one.",
  })) {
    expect.soft((await judge(line)).reason, line).toBe(`Deletes ${lost}`);
  }
  expect((await judge("git clean -ffd")).message).toContain("nested/.git/HEAD");
});

test("odd file names stay text", async () => {
  const name = 'é "a"\n\x1b\x07\\';
  const shown = 'é "a"\\u{a}\\u{1b}\\u{7}\\';
  const { write, judge } = repository({ [name]: "old\n" });
  write(name, "edited\n");
  write(`${name}2`, "untracked\n");
  expect((await judge("git reset --hard")).message).toContain(`1 file: ${shown}.`);
  expect((await judge("git clean -f")).message).toContain(`1 untracked file: ${shown}2.`);
});

test("names the commits that are dropped", async () => {
  const { git, commit, publish, judge } = repository(FILES);
  git("switch", "--create", "topic");
  commit("Topic");
  git("switch", "main");
  commit("One");
  commit("Two");
  publish();
  git("reset", "--soft", "HEAD~2");
  commit("Both");
  git("switch", "--create", "spike");
  commit("Spike");
  git("switch", "main");
  for (const [line, lost] of Object.entries({
    "git push --force": "2 commits from the remote main: ID Two, ...",
    "git push -f origin": "2 commits from origin/main: ID Two, ID One.",
    "git push origin topic +main": "2 commits from origin/main: ID Two, ID One.",
    "git push -f origin HEAD:refs/heads/topic": "1 commit from origin/topic: ID Topic.",
    "git push origin --delete topic": "1 commit from origin/topic: ID Topic.",
    "git push origin :topic": "1 commit from origin/topic: ID Topic.",
    "git push --mirror origin": "2 commits from origin: ID Two, ID One.",
    "git push --force --all": "2 commits from origin: ID Two, ID One.",
    "git branch -D spike": "1 commit that only spike has: ID Spike.",
    "git push --mirror": "2 commits from origin: ID Two, ID One.",
  })) {
    expect.soft((await judge(line)).reason.replace(/\b[\da-f]{7}\b/g, "ID"), line).toBe(`Drops ${lost}`);
  }
  expect((await judge("git branch -D spike main gone")).reason).toMatch(
    /^Drops 2 commits that only these branches have/,
  );
  for (const line of [
    "git branch -D topic",
    "git push -f origin topic",
    "git push -f elsewhere main",
    "git switch topic && git push -f",
    "git pull && git push -f origin main",
  ]) {
    expect.soft(await judge(line), line).toMatchObject({ verdict: "ask", reason: expect.not.stringMatching(/\d/) });
  }
});

test("names the stashes that are dropped", async () => {
  const { git, write, judge } = repository(FILES);
  for (const name of ["old", "new"]) {
    write("notes", name);
    git("stash", "--message", name);
  }
  expect((await judge("git stash drop")).reason).toBe("Drops 1 stash: On main: new.");
  expect((await judge("git stash drop stash@{1}")).reason).toBe("Drops 1 stash: On main: old.");
  expect((await judge("git stash clear")).reason).toBe("Drops 2 stashes: On main: new, On main: old.");
});

test("names staged files before the first commit, and commits on a detached HEAD", async () => {
  const { git, write, judge } = repository(FILES);
  git("init", "fresh");
  write("fresh/src/a.ts", "a\n");
  git("-C", "fresh", "add", ".");
  expect((await judge("git -C fresh reset --hard")).reason).toBe("Discards your edits to 1 file: src/a.ts.");
  expect((await judge("rm -rf fresh")).rule).toBe("delete.unsaved-edits");

  git("switch", "--detach");
  git("commit", "--allow-empty", "--message", "Loose");
  expect((await judge("git reset --hard main")).reason).toMatch(/^Drops 1 commit that only HEAD has: \w+ Loose\.$/);
  expect((await judge("rm -rf .git")).message).toContain("Loose");
});

test("offers no stash or dry run that the line has already, or that git would refuse", async () => {
  const { judge, write } = withEdits();
  for (const line of [
    "git stash && git reset --hard",
    "git stash; git checkout .",
    "git stash && git reset --hard HEAD~",
    "git reset --hard && git stash pop",
    "git stash list && git stash clear",
    "git clean -n && git clean -f",
  ]) {
    expect.soft((await judge(line)).suggestion, line).toBeUndefined();
  }
  expect((await judge("git stash drop")).suggestion).toBe("git stash show -p");
  write(".git/MERGE_HEAD", "");
  expect((await judge("git reset --hard")).suggestion).toBeUndefined();
});

test("an earlier command on the line saves only what it takes", async () => {
  const { judge, write, git } = withEdits();
  for (const file of ["new.txt", "debug.log"]) write(file, "x");
  git("init", "../other");
  for (const [line, reason] of Object.entries({
    "git commit -m Save && git checkout HEAD src/a.ts": "Discards your edits to 1 file: src/a.ts.",
    "git add src && git commit -m Save && rm -r docs": "Deletes your edits to 1 file: docs/c.md.",
    "git -C ../other stash && rm -r docs": "Deletes your edits to 1 file: docs/c.md.",
    "git stash && git clean -f": "Deletes 1 untracked file: new.txt.",
    "git stash -u && git clean -fx": "Deletes 1 untracked file: debug.log.",
    "git stash -u && git clean -f": "Deletes any untracked files; none matter so far.",
    "git add -A && git commit -m Save && rm -r src": undefined,
  })) {
    expect.soft((await judge(line)).reason, line).toBe(reason);
  }
});

test("a submodule's edits count only for the commands that reach them", async () => {
  const { judge, write, git, commit, publish, base } = repository(FILES);
  publish();
  git("-c", "protocol.file.allow=always", "submodule", "add", `${base}/origin.git`, "sub");
  commit("Sub");
  for (const file of ["notes", "sub/notes"]) write(file, "edited\n");
  for (const [line, lost] of Object.entries({
    "git reset --hard": "edits to 1 file: notes.",
    "git reset --hard --recurse-submodules": "edits to 2 files: notes, sub/notes.",
    "git rm -f sub": "edits to 1 file: sub/notes.",
    "git submodule deinit -f sub": "edits to 1 file: sub/notes.",
    "git submodule foreach git reset --hard": "uncommitted changes for good.",
  })) {
    expect.soft((await judge(line)).reason, line).toBe(`Discards your ${lost}`);
  }
});
