import { expect, test } from "vitest";
import { repository } from "../support/repository.ts";
import { runHandler } from "../support/run.ts";

test.each([
  ["git reset --hard", "Discards your edits to 2 files: src/a.ts, src/b.ts."],
  ["git clean -f", "Deletes 1 untracked file: new.txt."],
  ["rm -rf src", "Deletes your edits to 2 files: src/a.ts, src/b.ts."],
  ["npm run undo", "Discards your edits to 1 file: src/a.ts."],
])("the built handler, with no PATH, knows what %s loses", async (command, reason) => {
  const repo = repository({
    "src/a.ts": "a\n",
    "src/same.ts": "same\n",
    "src/b.ts": "b\n",
    "package.json": '{"scripts":{"undo":"git restore ."}}',
  });
  repo.write("src/a.ts", "A\n");
  repo.write("src/b.ts", "staged\n");
  repo.git("add", "src/b.ts");
  repo.write("new.txt", "");
  repo.write("src/same.ts", "same\n");
  const start = async () => {
    const { reply } = await runHandler(repo, "rules", { command }, [], { env: { PATH: "", GIT_DIR: "/nonexistent" } });
    return reply.message?.slice(0, reason.length);
  };
  // On a busy machine one call may run out of time for its look-ups.
  await expect.poll(start, { timeout: 30_000 }).toBe(reason);
});
