import { expect, test } from "vitest";
import { situation } from "../../support/situations.ts";

const committed = { "src/a.ts": "old\n", "docs/a.md": "old\n" };

test("only a command that surely saves the edits makes a later deletion pass", async () => {
  const { outcome } = situation({ committed, files: { "src/a.ts": "edited\n" } });
  for (const start of [
    "git stash &&",
    "git stash;",
    "git stash push -um 'half done' &&",
    "git stash save half done &&",
    "git stash && git stash apply &&",
    "git commit -m 'All of it' -a &&",
    "git commit -am Save || exit 1;",
    "set -e; git commit -am Save;",
    "git add . && git commit -m Save &&",
  ]) {
    expect.soft(await outcome(`${start} rm -r src`), start).toBe("allow");
  }
  for (const start of [
    "git stash; git stash pop;",
    "git stash ||",
    "git stash &",
    "make && git stash;",
    "git stash push docs &&",
    "git stash push -m src -- docs &&",
    "git stash --staged &&",
    "git stash create &&",
    "git commit -am Save;",
    "git commit -am Save | tee log &&",
    "! git commit -am Save &&",
    "git commit -m 'Add -a option' &&",
    "git commit -a --dry-run &&",
    "git commit -am Save && git reset HEAD~ &&",
    "git add docs && git commit -m Save &&",
    "git -C docs add . && git commit -m Save &&",
    "echo git stash &&",
  ]) {
    expect.soft(await outcome(`${start} rm -r src`), start).toBe("ask delete.unsaved-edits");
  }
});

test("what is saved inside a repository goes with it", async () => {
  const { outcome, git, write, publish, base } = situation({ committed });
  publish();
  git("clone", `${base}/origin.git`, "copy");
  write("copy/src/a.ts", "edited\n");
  for (const save of ["stash", "commit -am Save", "commit -am Save && git -C copy push --tags"]) {
    expect.soft(await outcome(`git -C copy ${save} && rm -rf copy`), save).toBe("ask delete.unsaved-edits");
  }
  expect(await outcome("(cd copy && git commit -am Save && git push) && rm -rf copy")).toBe("allow");
});

test("git saves no edit that it is told to overlook", async () => {
  const setup = [{ git: ["update-index", "--skip-worktree", "src/a.ts"] }];
  const { outcome } = situation({ committed, setup, files: { "src/a.ts": "edited\n" } });
  expect(await outcome("git stash && rm -r src")).toBe("ask delete.unsaved-edits");
});
