import { expect, test } from "vitest";
import { runHandler } from "../support/run.ts";
import { sandbox } from "../support/sandbox.ts";

test.each(["(", "$(", "[", "{ ", "qf(", "<(", '"$('])(
  "padding of %s neither breaks the handler nor hides a command",
  async (open) => {
    const { reply } = await runHandler(sandbox(), "rules", { command: `git stash clear; ${open.repeat(30_000)}` });
    expect(reply.verdict).toBe("ask");
    const alone = await runHandler(sandbox(), "rules", { command: open.repeat(30_000) });
    expect(alone.reply.message ?? "").not.toContain("failed");
  },
);
