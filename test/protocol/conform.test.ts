import { readFileSync } from "node:fs";
import { callHandler, checkConformance } from "@secondlook/protocol";
import { expect, test } from "vitest";
import { handlerPath } from "../../src/setup/executables.ts";
import { runCli } from "../support/run.ts";
import { sandbox } from "../support/sandbox.ts";
import { bundled, PROTOCOL, replying, script } from "./support.ts";

const notPassed = async (argv: string[], env?: Record<string, string | undefined>) =>
  (await checkConformance(argv, { env })).checks.filter(({ status }) => status !== "pass");

test.each(["handler.ts", "handler.py", "handler.sh"])("the example %s conforms and works", async (name) => {
  const [box, path] = [sandbox(), `${PROTOCOL}/examples/${name}`];
  const argv = name.endsWith(".ts") ? bundled(box, readFileSync(path, "utf8")) : [path];
  const verdict = async (command: string) => (await callHandler(argv, { command }, { env: box.env })).verdict;
  expect(await notPassed(argv, box.env)).toEqual([]);
  expect(await verdict("git push --force origin topic")).toBe("ask");
  expect(await verdict("git push --force-with-lease origin topic")).toBe("allow");
});

test("the rules handler conforms", async () => {
  const box = sandbox();
  expect(await notPassed([handlerPath("rules"), "--system-root", box.systemRoot], box.env)).toEqual([]);
});

test.each([
  ["fail", "not exactly one", script(`echo debug; echo '{"verdict":"allow"}'`)],
  ["fail", "test for the key", replying({ verdict: "need_transcript" })],
  ["fail", "alter its suggestion", replying({ verdict: "ask", message: "No.", suggestion: "ls café" })],
  ["fail", "ran the line", script(`eval "$(grep -o "touch '[^']*'")"; echo '{"verdict":"allow"}'`)],
  ["warn", "alter its message", replying({ verdict: "ask", message: "café" })],
  ["warn", "silent allow", replying({ verdict: "allow" })],
])("finds a %s: %s", async (status, detail, argv) => {
  expect((await notPassed(argv))[0]).toMatchObject({ status, detail: expect.stringContaining(detail) });
});

test("the command's exit code says whether the handler conforms", async () => {
  const box = sandbox();
  const good = await runCli(box, ["conform", "--", "sh", "-e", `${PROTOCOL}/examples/handler.sh`]);
  const bad = await runCli(box, ["conform", "--", "/no/such/handler"]);
  expect(good).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("The handler conforms.") });
  expect(bad).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("no such program") });
});
