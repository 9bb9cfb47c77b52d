import { expect, test } from "vitest";
import { CLI, runCli, runIn } from "../support/run.ts";
import { sandbox } from "../support/sandbox.ts";

test("a mistyped command gets a suggestion", async () => {
  const { exitCode, stderr } = await runCli(sandbox(), ["doctro"]);
  expect({ exitCode, stderr }).toEqual({ exitCode: 1, stderr: expect.stringContaining("Did you mean doctor?") });
});

test("a reader that has gone is no error", async () => {
  const { stderr } = await runIn(sandbox(), "/bin/sh", ["-c", '"$0" "$1" --help | true', process.execPath, CLI]);
  expect(stderr).toBe("");
});
