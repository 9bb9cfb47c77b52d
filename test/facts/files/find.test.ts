import { execFileSync } from "node:child_process";
import { existsSync, lstatSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { findMatches } from "../../../src/facts/files/find.ts";
import { openProbe } from "../../../src/facts/probe.ts";
import { readFind } from "../../../src/programs/files/searches.ts";
import { literal, type Word } from "../../../src/syntax/shell/word.ts";
import { sandbox } from "../../support/sandbox.ts";

const TESTS = [
  ["-name *.md", "-name a*", "-name [ab].?s", "-name .*", "-iname readme*", "-name sub", "-name [!a]*"],
  ["-path ./sub/*", "-path */deep", "-type f", "-type d", "-type l", "-empty", "-size +1", "-size -2k", "-size 3c"],
  ["-mtime -1", "-mmin +5", "-false", "-prune"],
].flat();

const { expression } = fc.letrec<{ expression: string }>((tie) => ({
  expression: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(...TESTS),
    tie("expression").map((inner) => `! ( ${inner} )`),
    fc.tuple(tie("expression"), fc.constantFrom("-a", "-o"), tie("expression")).map((parts) => parts.join(" ")),
  ),
}));

test("a search is worked out as the system's find does it", () => {
  const box = sandbox();
  const files = { "a.ts": "abc", "b.js": "", "README.md": "x".repeat(3000), ".hidden": "x", "sub/deep/a.md": "abc" };
  for (const [path, content] of Object.entries(files)) box.write(path, content);
  symlinkSync("sub", `${box.project}/link`);

  const options = fc.constantFrom("", "-maxdepth 1 ", "-mindepth 2 ");
  const agrees = fc.property(options, expression, fc.constantFrom("", " -print"), (...parts) => {
    const args = `. ${parts.join("")}`.split(" ");
    const printed = execFileSync("find", args, { cwd: box.project, encoding: "utf8" }).split("\n").filter(Boolean);
    const wanted = printed.map((path) => join(box.project, path)).filter((path) => !lstatSync(path).isDirectory());
    const found = findMatches(openProbe(box, 20_000), readFind(args.map(literal)).printed, box.project);
    expect(found?.paths.toSorted(), args.join(" ")).toEqual(wanted.sort());
  });
  fc.assert(agrees, { seed: 1, numRuns: 200 });
});

test("only tests reach the system's find, whatever the line or a file's name says", () => {
  const box = sandbox();
  const files = ["a.md", "-delete"].map((name) => box.write(name, "text"));
  const matches = (root: Word, expression: string) =>
    findMatches(openProbe(box, 20_000), readFind([root, ...expression.split(" ").map(literal)]).deleted, box.project);
  expect(matches(literal("."), "-name *.md -fprint list -exec touch ran ; -delete")).toEqual({
    paths: [files[0]],
    certainty: "at-most",
  });
  expect(matches({ ...literal("*"), kind: "glob" }, "-type f -delete")?.paths.toSorted()).toEqual(files.toSorted());
  expect(matches(literal("."), "! -exec touch ran ; -delete")).toBeUndefined();
  expect([...files, `${box.project}/list`, `${box.project}/ran`].filter(existsSync)).toEqual(files);
});
