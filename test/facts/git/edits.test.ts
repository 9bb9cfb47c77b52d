import { readFileSync, rmSync, utimesSync } from "node:fs";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { findEdits } from "../../../src/facts/git/edits.ts";
import { repositoryAround } from "../../../src/facts/git/repository.ts";
import { repository } from "../repository.ts";

const LONG = `${"deep/".repeat(40)}file.txt`;
const FILES = { "a.txt": "one\n", "b c.txt": "two\n", [LONG]: "x\n", "src/café.ts": "three\n", "src/z.ts": "four\n" };

function edits(repo, { folder = repo.project, probe = repo.probe(), ...scope } = {}) {
  const found = repositoryAround(probe, folder);
  const { names } = findEdits(probe, found, { paths: [folder], staged: true, unstaged: true, ...scope });
  return names.map((name) => name.slice(folder.length + 1));
}

test.each([
  ["the default format", [], []],
  ["index version 3", [], ["update-index", "--skip-worktree", "a.txt"]],
  ["index version 4", [], ["update-index", "--index-version", "4"]],
  ["SHA-256", ["--object-format=sha256"], []],
  ["packed objects and refs", [], ["gc"]],
  ["an untracked cache", [], ["update-index", "--untracked-cache"]],
])("finds staged and unstaged edits with %s", (_, initOptions, setUp) => {
  const repo = repository(FILES, initOptions);
  if (setUp.length > 0) repo.git(...setUp);
  expect(edits(repo)).toEqual([]);
  repo.write("b c.txt", "staged\n");
  repo.git("add", "b c.txt");
  repo.write("src/café.ts", "longer than before\n");
  repo.write("src/z.ts", "FOUR\n");
  repo.write("untracked.txt", "new\n");
  expect(edits(repo)).toEqual(["b c.txt", "src/café.ts", "src/z.ts"]);
  expect(edits(repo, { staged: false })).toEqual(["src/café.ts", "src/z.ts"]);
  expect(edits(repo, { unstaged: false })).toEqual(["b c.txt"]);
});

test("a file that was only touched, rewritten as it was, or deleted has no edits", () => {
  const repo = repository({ ...FILES, ".gitattributes": "*.bat text eol=crlf\n", "run.bat": "a\r\nb\r\n" });
  for (const file of ["a.txt", "run.bat"]) utimesSync(`${repo.project}/${file}`, 5, 5);
  repo.write("src/z.ts", "four\n");
  rmSync(`${repo.project}/b c.txt`);
  expect(edits(repo)).toEqual([]);
});

test("what a soft reset leaves staged is an edit", () => {
  const repo = repository(FILES);
  repo.commit("More", { "a.txt": "changed\n", "new.txt": "new\n" });
  repo.git("reset", "--soft", "HEAD~");
  expect(edits(repo)).toEqual(["a.txt", "new.txt"]);
});

test("a conflicted file is listed once", () => {
  const repo = repository(FILES);
  repo.git("branch", "other");
  repo.commit("Ours", { "a.txt": "ours\n" });
  repo.git("switch", "other");
  repo.commit("Theirs", { "a.txt": "theirs\n" });
  expect(() => repo.git("merge", "main")).toThrow();
  expect(edits(repo)).toEqual(["a.txt"]);
});

test("a linked worktree has edits of its own", () => {
  const repo = repository(FILES);
  repo.git("worktree", "add", "../linked");
  repo.write("../linked/a.txt", "edited there\n");
  expect(edits(repo, { folder: `${repo.home}/linked` })).toEqual(["a.txt"]);
  expect(edits(repo)).toEqual([]);
});

test("git is not started when nothing is staged", () => {
  const repo = repository(FILES);
  repo.write("a.txt", "edited\n");
  const probe = { ...repo.probe(), git: vi.fn() };
  expect(edits(repo, { probe })).toEqual(["a.txt"]);
  expect(probe.git).not.toHaveBeenCalled();
});

test("a split index gives no answer rather than a wrong one", () => {
  const repo = repository(FILES);
  repo.git("update-index", "--split-index");
  repo.write("a.txt", "edited\n");
  expect(edits(repo)).toEqual([]);
});

test("a damaged index never throws", () => {
  const repo = repository(FILES);
  const index = readFileSync(`${repo.project}/.git/index`);
  const probe = { ...repo.probe(), git: () => undefined };
  const property = fc.property(fc.nat(index.length), fc.nat(255), fc.boolean(), (place, byte, isCut) => {
    repo.write(".git/index", isCut ? index.subarray(0, place) : index.map((old, at) => (at === place ? byte : old)));
    expect(Object.keys(FILES)).toEqual(expect.arrayContaining(edits(repo, { probe })));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
