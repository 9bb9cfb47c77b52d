import { expect, test } from "vitest";
import { repository } from "../../support/repository.ts";

test("a diff of the working files, applied in reverse, asks if they have edits", async () => {
  const { judge, write } = repository({ "src/a.ts": "old\n", "docs/a.md": "old\n" });
  expect((await judge("git diff | git apply -R")).verdict).toBe("allow");
  write("src/a.ts", "edited\n");
  for (const line of [
    "git diff | git apply -R",
    "git diff HEAD src | git apply --reverse -",
    "git diff -- src/a.ts | git apply -R",
  ]) {
    expect
      .soft(await judge(line), line)
      .toMatchObject({ rule: "git.reversed-diff", reason: "Discards your edits to 1 file: src/a.ts." });
  }
  for (const line of [
    "git diff docs | git apply -R",
    "git diff v1 v2 | git apply -R",
    "git diff --cached | git apply -R --cached",
    "git diff | git apply -R --check",
    "git show HEAD | git apply -R",
    "git diff > a.diff && git apply -R a.diff",
  ]) {
    expect.soft((await judge(line)).verdict, line).toBe("allow");
  }
});
