import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { runHandler } from "../../support/run.ts";
import { sandbox } from "../../support/sandbox.ts";

// Compiling ahead of time is experimental in Bun, so the executable is held to the same cases as the source.
test.each(["required", "reported"])("the compiled handler is right on every %s case", async (name) => {
  const box = sandbox();

  const lines = readFileSync(new URL(`../../cases/${name}.jsonl`, import.meta.url), "utf8")
    .trim()
    .split("\n");
  for (const { command, want, profile = "default" } of lines.map((line) => JSON.parse(line))) {
    const request = { command: command.replaceAll("/home/dev", box.home), transcript: "" };
    const { reply } = await runHandler(box, "rules", request, ["--profile", profile]);
    expect.soft(want === "flag" ? ["ask", "block"] : [want], command).toContain(reply.verdict);
  }
});
