import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { guard } from "../../../src/guard/guard.ts";
import { repository } from "../../support/repository.ts";
import { situation } from "../../support/situations.ts";

const FILES = { "src/a.ts": "a\n", "src-old/b.ts": "b\n", "docs/c.md": "c\n", ".gitignore": "build\nnode_modules\n" };

test("a folder with uncommitted edits asks, and others stay silent", async () => {
  const { write, judge } = repository(FILES);
  for (const file of ["src/a.ts", "build/out.js", "scratch/new.txt"]) write(file, "edited\n");
  for (const line of [
    "rm -rf src",
    "rm -r ./src/",
    "rm src/*",
    "rm -rf s?c",
    "cd docs && rm -rf ../src",
    "rimraf src",
  ]) {
    expect.soft(await judge(line), line).toMatchObject({
      verdict: "ask",
      rule: "delete.unsaved-edits",
      reason: "Deletes your edits to 1 file: src/a.ts.",
    });
  }
  for (const line of [
    "rm -rf build docs src-old scratch missing",
    "rm src/a.ts",
    "rm -rf src/a.ts",
    "rm src",
    "git commit -am Save && rm -rf src",
    "docker exec app rm -rf src",
  ]) {
    expect.soft((await judge(line)).verdict, line).toBe("allow");
  }
});

test("a repository with unpushed commits asks", async () => {
  const { git, commit, publish, judge, home, base } = repository(FILES);
  publish();
  for (const folder of ["libs/one", "build/deps/two"]) git("clone", `${base}/origin.git`, folder);
  expect((await judge("rm -rf libs")).verdict).toBe("allow");

  for (const folder of ["libs/one", "build/deps/two"]) commit("Patch", {}, folder);
  for (const line of ["rm -rf libs", "rm -rf libs/one", "rm -rf libs/*", "rm -rf libs/one/.git"]) {
    expect.soft((await judge(line)).reason, line).toMatch(/^Deletes 1 unpushed commit: \w+ Patch\.$/);
  }
  expect((await judge("rm -rf project/libs", { cwd: home })).rule).toBe("delete.unpushed-commits");
  for (const line of ["rm -rf build", "rm -rf build/*", "rm -rf libs/one/*", "git -C libs/one push && rm -rf libs"]) {
    expect.soft((await judge(line)).verdict, line).toBe("allow");
  }
});

test("a linked worktree's commits outlive it, but its edits do not", async () => {
  const { git, write, judge } = repository(FILES);
  git("worktree", "add", "trial");
  expect((await judge("rm -rf trial")).verdict).toBe("allow");
  write("trial/src/a.ts", "edited\n");
  expect((await judge("rm -rf trial")).reason).toBe("Deletes your edits to 1 file: trial/src/a.ts.");
  const { reason } = await judge("git -C src worktree remove --force ../trial");
  expect(reason).toBe("Discards your edits to 1 file: ../trial/src/a.ts.");
});

test("counts files and bytes, over all targets and not through symlinks", async () => {
  const { write, judge, home, project } = repository(FILES);
  for (const file of ["Photos/a", "Photos/2020/b", "Music/c"]) write(`${home}/${file}`, "x".repeat(1_000_000));
  symlinkSync(project, `${home}/Music/link`);
  expect((await judge("rm -rf ~/Photos")).reason).toBe("Deletes 2 files (2 MB) in ~/Photos.");
  expect((await judge("rm -rf ~/Photos ~/Music")).reason).toBe("Deletes 4 files (3 MB).");
  expect((await judge("rm ~/Photos/*")).reason).toBe("Deletes 1 file (1 MB) in ~/Photos.");
  expect((await judge("find ~/Photos -name a -delete")).reason).toBe("Deletes 1 file (1 MB).");
  expect((await judge("rm -rf ~")).message).toMatch(/^Deletes your whole home folder\..* In all, \d+ files \(3 MB\)/);
  expect((await judge("rm -rf ~/Photos ~/Photos/2020 ~/Music/c")).reason).toBe("Deletes 3 files (3 MB).");
  expect((await judge("rm -rf ~/Music/c")).reason).toBe("Deletes 1 file (1 MB).");
});

test("a pattern for all but a few names takes only the others", async () => {
  const { write, judge } = repository(FILES);
  write("src/a.ts", "edited\n");
  expect((await judge("rm -rf !(s*|*.md)")).message).not.toContain("src/a.ts");
  expect((await judge("rm -rf !(docs)")).reason).toBe("Deletes your edits to 1 file: src/a.ts.");
});

test("behind a cd that will fail, the message names the folder that would be emptied", async () => {
  const { write, judge, project } = repository(FILES);
  write("notes.md", "new\n");
  expect((await judge("cd ~/gone; rm -rf *")).message).toContain(`to go to, so it deletes in ${project}.`);
});

test("a message gives the line's total, once", async () => {
  const { write, judge } = repository(FILES);
  write("src/a.ts", "edited\n");
  expect((await judge("rm -rf src docs")).message).toContain("src/a.ts. In all, 2 files (9 B).");
  expect((await judge("rm -rf *")).message.match(/\d+ files/g)).toEqual(["3 files"]);
});

test("a repository whose only unsaved work is a stash asks", async () => {
  const { git, write, publish, judge, base } = repository(FILES);
  publish();
  git("clone", `${base}/origin.git`, "copy");
  write("copy/src/a.ts", "edited\n");
  git("-C", "copy", "stash", "--message", "idea");
  expect((await judge("rm -rf copy")).reason).toBe("Deletes 1 unpushed commit: stash@{0} On main: idea.");
});

test("a recursive chmod or chown goes through a symlink where the program would", async () => {
  const { judge, home, project } = repository(FILES);
  symlinkSync(home, `${project}/up`);
  for (const line of ["chmod -R 777 up", "chmod -R 000 up/", "chown -R nobody up/"]) {
    expect
      .soft(await judge(line), line)
      .toMatchObject({ verdict: "block", message: expect.stringContaining("leads to") });
  }
  for (const line of ["chown -R nobody up", "chmod -R 755 src", "chmod -R u+w docs/*"]) {
    expect.soft((await judge(line)).verdict, line).toBe("allow");
  }
});

test("a huge tree gives a lower bound", async () => {
  const { write, judge, home } = repository(FILES);
  for (let number = 0; number < 2100; number++) write(`${home}/Mail/${number % 3}/${number}`, "x");
  expect((await judge("rm -rf ~/Mail")).reason).toBe("Deletes at least 2,000 files (2 kB) in ~/Mail.");
});

test("so does one huge folder", async () => {
  const { write, judge, home } = repository(FILES);
  for (let number = 0; number < 14_000; number++) write(`${home}/Mail/message-${number}`, "x");
  expect((await judge("rm -rf ~/Mail")).reason).toBe("Deletes at least 2,000 files (2 kB) in ~/Mail.");
});

test("goes through a symlink only where rm would", async () => {
  const { write, judge, home, project } = repository(FILES);
  write(`${home}/Documents/tax/2020.pdf`, "x");
  symlinkSync(`${home}/Documents`, `${project}/link`);
  symlinkSync(home, `${project}/up`);
  for (const line of ["rm link", "rm -rf link", "rm -rf lin*", "rm -rf up", "find link -delete"]) {
    expect.soft((await judge(line)).message ?? "", line).not.toContain("Documents");
  }
  for (const line of ["rm -rf link/", "rm -rf link/*", "rm -rf link/tax", "rm -rf lin*/", "rm -rf link/../Documents"]) {
    expect.soft(await judge(line), line).toMatchObject({
      verdict: "ask",
      message: expect.stringMatching(`^Deletes 1 file .* leads to ${home}/Documents`),
    });
  }
  expect(await judge("rm -rf up/")).toMatchObject({ verdict: "block", rule: "delete.home" });
});

test("a working tree that is reached through a symlink is still the working tree", async () => {
  const { write, judge, base, project } = repository(FILES);
  write("build/out.js", "x");
  symlinkSync(project, `${base}/shortcut`);
  expect((await judge("rm -rf build docs/*", { cwd: `${base}/shortcut` })).verdict).toBe("allow");
});

test("an exception for one folder does not excuse the edits in another", async () => {
  const { write, home, project, places, env } = repository(FILES);
  write(`${home}/.config/secondlook/policy.toml`, '[[exception]]\npath = "~/project/src"');
  for (const file of ["src/a.ts", "docs/c.md"]) write(file, "edited\n");
  const caller = { audience: "shell", host: "test", places, env, preview: true };
  expect((await guard({ command: "rm -rf src", cwd: project }, caller)).verdict).toBe("allow");
  expect((await guard({ command: "rm -rf src docs", cwd: project }, caller)).verdict).toBe("ask");
});

test("a bare repository holds unpushed commits, unless it is a clone", async () => {
  const { judge, git } = repository();
  for (const name of ["empty.git", "remotes/shop.git", "plain"]) git("init", "--bare", name);
  for (const name of ["remotes/shop.git", "plain"]) git("push", `./${name}`, "main");
  git("clone", "--mirror", ".", "copy.git");
  for (const line of ["rm -rf remotes/shop.git", "rm -rf remotes", "rm -rf plain"]) {
    expect.soft((await judge(line)).reason, line).toMatch(/^Deletes 1 unpushed commit: \w+ Start\.$/);
  }
  expect((await judge("rm -rf empty.git copy.git")).verdict).toBe("allow");
});

test("a function of the shell is not taken for the program of its name", async () => {
  const { outcome } = situation();
  for (const wipe of ["wipe() { clear; }", "wipe() { for name (a b) { echo ${(j:,:)name} } }"]) {
    for (const command of ["wipe old", "eval wipe old", "noglob wipe old"])
      expect.soft(await outcome({ command, functions: { wipe } }), command).toBe("allow");
    expect(await outcome({ command: "sudo wipe old", functions: { wipe } })).toBe("ask delete.shred");
  }
});

test("a log, a leftover, a link or a twin of a tracked file is copied without a note", async () => {
  const { judge, project } = situation({
    committed: { "a.ts": "a\n" },
    files: { "twin.ts": "a\n", "test.log": "ran\n", "a.ts.orig": "old\n", "notes.md": "mine\n" },
  });
  symlinkSync("notes.md", `${project}/link`);
  expect(await judge("rm test.log a.ts.orig link twin.ts")).not.toHaveProperty("message");
  expect((await judge("rm test.log a.ts.orig link twin.ts", { preview: true })).message).toBe(
    "Would keep a copy of 4 files.",
  );
  expect((await judge("rm test.log notes.md")).message).toMatch(/^Kept a copy of 2 files/);
});
