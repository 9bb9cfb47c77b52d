import { expect, test } from "vitest";
import { situation } from "../../support/situations.ts";

const committed = { "src/a.ts": "a\n", ".gitignore": ".env\n" };

test("earlier git commands that make no new work do not keep a discard from passing", async () => {
  const { outcome, publish, git } = situation({ committed, files: { ".env": "KEY=placeholder\n" } });
  publish();
  git("branch", "merged");
  for (const line of [
    "git checkout merged && git reset --hard origin/main",
    "git reset --hard origin/main && git clean -fd",
    "git branch backup && git reset --hard origin/main",
    "git stash && git reset --hard",
    "git checkout main && git pull && git branch -D merged",
    "git worktree prune && git branch -D merged",
    "GIT_PAGER=cat git -c color.ui=false reset --hard",
    "git clone https://example.com/a.git && cd a && git reset --hard v1",
  ]) {
    expect.soft(await outcome(line), line).toBe("allow");
  }
  for (const line of [
    "git checkout merged; git reset --hard origin/main",
    "git checkout src && git reset --hard origin/main",
    "git stash > src/a.ts && git checkout .",
    "git switch -c x && git commit -m X --allow-empty && git switch main && git branch -D x",
    "git clone https://example.com/a.git; git -C a reset --hard",
    "git clone https://example.com/a.git && mv .env a && git -C a clean -fdx",
  ]) {
    expect.soft(await outcome(line), line).toMatch(/^ask git\./);
  }
});

test("a discard asks where the commands before it may bring more into its reach", async () => {
  const { outcome, git, write, commit } = situation({ committed });
  git("switch", "--create", "other");
  commit("Ignore nothing", { ".gitignore": "" });
  git("switch", "main");
  for (const file of ["src/a.ts", "added.ts"]) git("add", write(file, "staged\n"));
  for (const file of ["notes.md", ".env"]) write(file, "KEY=placeholder\n");
  for (const line of [
    "git reset HEAD src && git checkout src",
    "git reset && git clean -f '*.ts'",
    "git add . && git rm -f notes.md",
    "git stash && git add . && git reset --hard",
    "git stash && git stash drop",
    "git switch other && git clean -f .env",
    "git switch main; git checkout -B other",
  ]) {
    expect.soft(await outcome(line), line).toMatch(/^ask git\./);
  }
});

test("a stash may go once the working files hold all of it", async () => {
  const { git, outcome, write } = situation({ committed: { "a.ts": "a\n" } });
  const dropAfterApplying = async (...options: string[]) => {
    git("stash", ...options);
    expect(await outcome("git stash drop")).toBe("ask git.stash-drop");
    git("stash", "apply");
    return outcome("git stash drop");
  };
  write("a.ts", "edited\n");
  expect(await dropAfterApplying()).toBe("allow");
  expect(await outcome("git checkout . && git stash drop")).toMatch(/^ask/);
  git("add", "a.ts");
  write("a.ts", "edited after staging\n");
  expect(await dropAfterApplying()).toBe("ask git.stash-drop");
  write("new.txt", "untracked\n");
  expect(await dropAfterApplying("--include-untracked")).toBe("ask git.stash-drop");
});

test("a stash that has just been applied may go", async () => {
  const { outcome, git } = situation({ committed, files: { "src/a.ts": "edited\n" } });
  git("stash");
  expect(await outcome("git stash apply && git stash drop")).toBe("allow");
  expect(await outcome("git stash apply; git stash drop")).toBe("ask git.stash-drop");
});

test("only a command that takes all of a branch's commits saves them", async () => {
  const { outcome, git, commit } = situation({ committed });
  git("switch", "--create", "spike");
  commit("Spike");
  git("switch", "main");
  for (const start of ["git merge spike &&", "git branch kept spike &&", "git tag kept spike &&"])
    expect.soft(await outcome(`${start} git branch -D spike`), start).toBe("allow");
  for (const start of ["git cherry-pick spike &&", "git rebase main spike &&", "git merge --squash spike &&"])
    expect.soft(await outcome(`${start} git branch -D spike`), start).toBe("ask git.branch-force-delete");
  expect(await outcome("git branch kept spike && git branch -D spike && git branch -D kept")).toMatch(/^ask/);
});
