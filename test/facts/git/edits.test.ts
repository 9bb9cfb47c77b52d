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
  ["a split index", [], ["update-index", "--split-index"]],
  ["a split index of version 4", [], ["update-index", "--split-index", "--index-version", "4"]],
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

test("a split index gives the edits that git gives", () => {
  const names = Array.from({ length: 300 }, (_, number) => `src/${String(number).padStart(3, "0")}`);
  const repo = repository(Object.fromEntries(names.map((name) => [name, "old\n"])));
  repo.git("config", "splitIndex.maxPercentChange", "100");
  repo.git("update-index", "--split-index");
  for (const name of names.slice(60, 200)) repo.write(name, "committed\n");
  repo.git("rm", "--cached", ...names.slice(210, 280));
  repo.write("src/new", "new\n");
  repo.git("add", "--update");
  repo.git("add", "src/new");
  repo.git("commit", "--message", "More");
  expect(edits(repo)).toEqual([]);
  for (const name of ["src/001", "src/130", "src/250", "src/299", "src/new"]) repo.write(name, "edited\n");
  expect(edits(repo, { folder: `${repo.project}/src` })).toEqual(["001", "130", "299", "new"]);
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
