import { readFileSync } from "node:fs";
import { callHandler } from "@secondlook/protocol";
import { expect, test } from "vitest";
import { sandbox } from "../support/sandbox.ts";
import { replying, script } from "./support.ts";

const line = { command: "ls" };

test.each([
  ["none", ""],
  ["tail:2", "b\\n$ ls"],
  ["full", "a\\nb\\n$ ls"],
] as const)("sends two passes as the terminal does, with transcript=%s", async (transcript, sent) => {
  const { base } = sandbox();
  const handler = script(`if tee -a sent | grep -q transcript; then v=ask; else v=need_transcript; fi
    printf '{"verdict":"%s"}' $v`);
  const outcome = await callHandler(handler, { command: "ls é", scrollback: "a\nb\n$ ls" }, { cwd: base, transcript });
  const fields = '"version":1,"command":"ls \\u00e9","cwd":"","tab":""';
  expect(outcome).toEqual({ verdict: "ask", message: "", suggestion: "" });
  expect(readFileSync(`${base}/sent`, "utf8")).toBe(`{${fields}}{${fields},"transcript":"${sent}"}`);
});

test("alters a reply as the terminal does", async () => {
  const outcome = await callHandler(replying({ verdict: "block", message: "café\nno", suggestion: "ls café/" }), line);
  expect(outcome).toEqual({ verdict: "block", message: "caf_\nno", suggestion: "ls caf/" });
});

test("ignores stderr and the exit code", async () => {
  const outcome = await callHandler(script(`echo oops >&2; echo '{"verdict":"ask"}'; exit 3`), line);
  expect(outcome.verdict).toBe("ask");
});

test.each([
  [["/no/such/handler"], "no such program"],
  [script("true"), "wrote nothing"],
  [script("echo {}{}"), "not exactly one JSON object"],
  [replying(null), '"verdict" must be'],
  [replying({ verdict: "deny" }), '"verdict" must be'],
  [replying({ verdict: "need_transcript" }), "transcript twice"],
  [script("sleep 30"), "no reply"],
  [script(`echo '{"verdict":"ask"}'; sleep 30 &`), "kept stdout open"],
])("%j becomes the fail mode", async (argv, cause) => {
  for (const onError of ["allow", "block"] as const) {
    const outcome = await callHandler(argv, line, { onError, timeout: 2 });
    expect(outcome).toMatchObject({ verdict: onError, error: expect.stringContaining(cause) });
  }
});

test("starts a handler with pipes, and with SIGCHLD ignored", async () => {
  const body = `{ while ((getline line < "/proc/self/status") > 0) if (line ~ /^SigIgn/) mask = substr(line, 9)
    printf "{\\"verdict\\":\\"ask\\",\\"message\\":\\"%s\\"}", mask }`;
  const { message } = await callHandler(["awk", body, "/proc/self/fd/0"], line);
  expect(BigInt(`0x${message}`) & (1n << 16n)).not.toBe(0n);
});

test.each([
  [`echo '{"verdict":"ask"}'`, 0o755, "no #! line"],
  ["#!/bin/sh\r\n", 0o755, '"/bin/sh\\r", which is missing'],
  ["#!/bin/sh\n", 0o644, "EACCES"],
])("cannot start the script %j, as the terminal cannot", async (text, mode, cause) => {
  expect((await callHandler([sandbox().write("hook", text, mode)], line)).error).toContain(cause);
});
