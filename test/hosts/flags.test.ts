import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { readFlags } from "../../src/hosts/flags.ts";
import { handlerPath } from "../../src/setup/executables.ts";
import { runHandler, runIn } from "../support/run.ts";
import { sandbox } from "../support/sandbox.ts";

test("reads both spellings of a flag", () => {
  const args = ["--host=codex", "--profile", "strict", "--on-error", "block", "--timeout=2.5", "--system-root=/a=b"];
  const flags = { host: "codex", profile: "strict", onError: "block", timeout: 2.5, systemRoot: "/a=b" };
  expect(readFlags(args)).toEqual(flags);
});

test.each([
  [["--profile", "stirct"], "--profile must be one of default, strict, read-only"],
  [["--timeout", "0"], "--timeout must be a number of seconds above 0"],
  [["--timeout"], "--timeout needs a value"],
  [["--frobnicate", "x"], "--frobnicate is not a known flag (see --help)"],
])("names the mistake in %j, and still reads the rest", (args, mistake) => {
  expect(readFlags([...args, "--on-error", "block"])).toEqual({ mistake, onError: "block" });
});

test.each(["rules", "judge"] as const)("the %s handler has --help and --version", async (name) => {
  const box = sandbox();
  expect((await runIn(box, handlerPath(name), ["--help"])).stdout).toContain(`Usage: secondlook-${name}`);
  expect((await runIn(box, handlerPath(name), ["--version"])).stdout).toBe(manifest.version);
});

test("a bad flag follows the drop-ins' fail mode, unless a flag sets one", async () => {
  const box = sandbox();
  const call = async (...args) => (await runHandler(box, "rules", { command: "ls" }, ["--profile=x", ...args])).reply;
  expect(await call()).toEqual({ verdict: "allow", message: expect.stringContaining("--profile must be one of") });
  box.write(`${box.systemRoot}/etc/secure-terminal.d/10.conf`, "command_hook_on_error=block\n");
  expect((await call()).verdict).toBe("block");
  expect((await call("--on-error=allow")).verdict).toBe("allow");
  expect(await call("--host=openhands")).toMatchObject({ decision: "deny" });
});

test("failing closed, an unknown host gets the exit code that agents take as a denial", async () => {
  const { exitCode, stderr } = await runHandler(sandbox(), "rules", "{}", ["--host=claude", "--on-error=block"]);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("--host must be one of")]);
});
