import { chmodSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import { expect, test } from "vitest";
import { findUnsavedFiles } from "../../../src/facts/git/files.ts";
import { repositoryAround } from "../../../src/facts/git/repository.ts";
import { repository } from "../../support/repository.ts";

const LONG = `${"deep/".repeat(40)}file.txt`;
const FILES = { "a.txt": "one\n", "b c.txt": "two\n", [LONG]: "x\n", "src/café.ts": "three\n", "src/z.ts": "four\n" };

function unsaved(repo, paths = ["."], { folder = repo.project, probe = repo.probe() } = {}) {
  const asked = paths.map((path) => resolve(folder, path));
  const { found, unknown } = findUnsavedFiles(probe, repositoryAround(probe, folder), asked);
  const lists = Object.entries(found)
    .filter(([, files]) => files.length > 0)
    .filter(([kind]) => kind !== "overlooked");
  const shown = lists.map(([kind, files]) => [kind, files.map((file) => relative(folder, file))]);
  return Object.fromEntries(unknown ? [...shown, ["why", unknown.why]] : shown);
}

test.each([
  ["the default format", [], []],
  ["index version 3", [], ["update-index", "--skip-worktree", "a.txt"]],
  ["index version 4", [], ["update-index", "--index-version", "4"]],
  ["a split index", [], ["update-index", "--split-index"]],
  ["a split index of version 4", [], ["update-index", "--split-index", "--index-version", "4"]],
  ["SHA-256", ["--object-format=sha256"], []],
  ["packed objects and refs", [], ["gc"]],
  ["an untracked cache", [], ["update-index", "--untracked-cache"]],
])("finds staged and unstaged edits with %s", (_, initOptions, setUp) => {
  const repo = repository(FILES, initOptions);
  if (setUp.length > 0) repo.git(...setUp);
  expect(unsaved(repo)).toEqual({});
  repo.write("b c.txt", "staged\n");
  repo.git("add", "b c.txt");
  repo.write("src/café.ts", "longer than before\n");
  repo.write("src/z.ts", "FOUR\n");
  repo.write("untracked.txt", "new\n");
  expect(unsaved(repo)).toEqual({
    staged: ["b c.txt"],
    edited: ["src/café.ts", "src/z.ts"],
    untracked: ["untracked.txt"],
  });
});

test("a file that was only touched, rewritten as it was, or deleted has no edits", () => {
  const repo = repository({ ...FILES, ".gitattributes": "*.bat text eol=crlf\n", "run.bat": "a\r\nb\r\n" });
  for (const file of ["a.txt", "run.bat"]) utimesSync(`${repo.project}/${file}`, 5, 5);
  repo.write("src/z.ts", "four\n");
  rmSync(`${repo.project}/b c.txt`);
  expect(unsaved(repo)).toEqual({});
});

test("what a soft reset leaves staged is an edit", () => {
  const repo = repository(FILES);
  repo.commit("More", { "a.txt": "changed\n", "new.txt": "new\n" });
  repo.git("reset", "--soft", "HEAD~");
  expect(unsaved(repo)).toEqual({ staged: ["a.txt", "new.txt"] });
});

test("a conflicted file counts as both edited and staged", () => {
  const repo = repository(FILES);
  repo.git("branch", "other");
  repo.commit("Ours", { "a.txt": "ours\n" });
  repo.git("switch", "other");
  repo.commit("Theirs", { "a.txt": "theirs\n" });
  expect(() => repo.git("merge", "main")).toThrow();
  expect(unsaved(repo)).toEqual({ edited: ["a.txt"], staged: ["a.txt"] });
});

test("a linked worktree has edits of its own", () => {
  const repo = repository(FILES);
  repo.git("worktree", "add", "../linked");
  repo.write("../linked/a.txt", "edited there\n");
  expect(unsaved(repo, ["."], { folder: `${repo.home}/linked` })).toEqual({ edited: ["a.txt"] });
  expect(unsaved(repo)).toEqual({});
});

test("untracked and ignored files are told apart, in just the paths that are asked about", () => {
  const repo = repository({ ...FILES, ".gitignore": "build\n.env\n" });
  for (const file of ["build/a/b", "new/x/y", "new/z", "new/.env", "src/[z].ts"]) repo.write(file, "x");
  expect(unsaved(repo)).toEqual({ untracked: ["new", "src/[z].ts"], ignored: ["build", "new/.env"] });
  expect(unsaved(repo, ["build/a/b", "new/x/y", "src/z.ts"])).toEqual({
    untracked: ["new/x/y"],
    ignored: ["build/a/b"],
  });
  const many = Array.from({ length: 50 }, (_, number) => `src/${number}`);
  expect(unsaved(repo, [...many, "new/z"])).toEqual({ untracked: ["new/z"] });
});

test.each(["--skip-worktree", "--assume-unchanged"])("an edit is seen behind %s", (mark) => {
  const repo = repository(FILES);
  repo.git("update-index", mark, "a.txt", "src/z.ts");
  repo.write("a.txt", "ONE\n");
  expect(unsaved(repo)).toEqual({ edited: ["a.txt"] });
});

test("an edit is seen in a large file of the same size, and a change of mode is none", () => {
  const repo = repository({ ...FILES, big: "a".repeat(3e6) });
  repo.write("big", `${"a".repeat(3e6 - 1)}b`);
  chmodSync(`${repo.project}/a.txt`, 0o755);
  expect(unsaved(repo)).toEqual({ edited: ["big"] });
});

test("an edit is seen in a file whose name is not UTF-8", () => {
  const repo = repository(FILES);
  const file = Buffer.from(`${repo.project}/src/caf\xe9`, "latin1");
  writeFileSync(file, "one");
  repo.commit("Odd name");
  writeFileSync(file, "edited");
  expect(unsaved(repo, ["src"]).edited).toHaveLength(1);
});

test("submodules are looked into", () => {
  const repo = repository(FILES);
  repo.git("init", "libs/sub");
  repo.commit("Inner", { "c.txt": "one\n" }, "libs/sub");
  repo.commit("Outer");
  expect(unsaved(repo)).toEqual({});
  for (const file of ["libs/sub/c.txt", "libs/sub/new"]) repo.write(file, "edited\n");
  expect(unsaved(repo, ["libs"])).toEqual({ edited: ["libs/sub/c.txt"], untracked: ["libs/sub/new"] });
});

test("what cannot be checked is not taken for clean", () => {
  const repo = repository(FILES);
  const found = repositoryAround(repo.probe(), repo.project);
  expect(findUnsavedFiles(repo.probe(0), found, [repo.project]).unknown).toEqual({ why: "it took too long" });
  repo.write(".git/index", "damaged".repeat(20));
  expect(unsaved(repo)).toEqual({ why: "git could not read it" });
  repo.git("config", "filter.a=b.clean", "cat");
  expect(unsaved(repo)).toEqual({ why: "git would have to run a filter" });
});
