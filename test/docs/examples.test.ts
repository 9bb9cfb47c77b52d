import { readFileSync } from "node:fs";
import { execaSync } from "execa";
import { describe, expect, test } from "vitest";
import { inPackage } from "../../src/setup/build/package-root.ts";
import { hasExamples, runExamples } from "./examples.ts";

const pages = execaSync("git", ["ls-files", "--cached", "--others", "--exclude-standard", "*.md"], {
  cwd: inPackage(""),
  lines: true,
}).stdout;

for (const page of pages) {
  const markdown = readFileSync(inPackage(page), "utf8");
  if (hasExamples(markdown)) test(`the examples in ${page} give the output shown`, () => runExamples(markdown));
}

describe("the example runner", () => {
  const block = (info: string, text: string) => `\`\`\`${info}\n${text}\n\`\`\`\n`;

  test("writes files, keeps the shell's state within a block, and runs no sh block", async () => {
    const session =
      "$ cd ~/notes; pwd\n/home/dev/notes\n$ cat a.txt |\n  tr a-z A-Z\nHI\n$ false\n$ echo $?\n1\n$ ls ~\nnotes\nproject";
    await runExamples(block("text file=~/notes/a.txt", "hi") + block("sh", "touch ~/ran") + block("console", session));
  });

  test.each(["1\n...\n3", "1\n...\n2\n3", "...\n3", "1\n2\n3\n...", "1...3"])("%j matches", async (expected) => {
    await runExamples(block("console", `$ seq 3\n${expected}`));
  });

  test.each(["", "1\n2", "1\n...\n4", "2\n..."])("%j does not match", async (expected) => {
    await expect(runExamples(block("console", `$ seq 3\n${expected}`))).rejects.toThrow("$ seq 3");
  });
});
