import { callHandler } from "@secondlook/protocol";
import { expect, test } from "vitest";
import { runProgram } from "../../../src/base/os/run-program.ts";
import { inPackage } from "../../../src/setup/build/package-root.ts";
import { handlerPath } from "../../../src/setup/executables.ts";
import { bundled } from "../../protocol/support.ts";
import { repository } from "../../support/repository.ts";
import { runIn } from "../../support/run.ts";
import { sandbox } from "../../support/sandbox.ts";

/** Starts a compiled handler with SIGCHLD ignored, as it is in the terminal. */
async function ask(box: ReturnType<typeof sandbox>, name: "rules" | "judge", command: string, flags: string[] = []) {
  const argv = ["--ignore-signal=CHLD", handlerPath(name), "--system-root", box.systemRoot, ...flags];
  const input = JSON.stringify({ version: 1, command, cwd: box.project, tab: "", transcript: `$ ${command}` });
  return JSON.parse(String((await runIn(box, "env", argv, { input })).stdout));
}

test("a look-up hears from git", async () => {
  const box = repository({ "plan.md": "one\n" });
  box.write("plan.md", "two\n");
  expect((await ask(box, "rules", "git reset --hard")).message).toMatch(/plan\.md.*Kept a copy/s);
});

test("a custom handler is heard, and can wait for children of its own", async () => {
  const box = sandbox();
  const reply = '{"verdict":"ask","message":"Ignored: %s"}';
  const body = `#!/usr/bin/awk -f\nBEGIN { while ((getline < "/proc/self/status") > 0) if ($1 == "SigIgn:") printf ${JSON.stringify(reply)}, $2 }`;
  const handler = box.write("mine", body, 0o755);
  box.write(`${box.home}/.config/secondlook/policy.toml`, `version = 1\n[[handler]]\ncommand = "${handler}"\n`);
  const ignored = /Ignored: (\w+)/.exec((await ask(box, "rules", "ls")).message)?.[1];
  expect(BigInt(`0x${ignored}`) & (1n << 16n)).toBe(0n);
});

test("the judge hears from a model's program", async () => {
  const box = sandbox();
  const model = box.write(
    "model",
    `#!/bin/sh\ngrep -q -e --all /dev/stdin && echo '{"verdict":"ask","message":"Hm."}'`,
    0o755,
  );
  expect(await ask(box, "judge", "frobnicate --all", ["--model-command", model])).toMatchObject({ verdict: "ask" });
});

test("a handler that is built on the protocol package hears from its child, under Bun", async () => {
  const source = `import { spawnSync } from "node:child_process";
    import { defineHandler } from "@secondlook/protocol/handler";
    defineHandler(() => ({ verdict: "ask", message: \`Status \${spawnSync("false").status}\` }));`;
  const box = sandbox();
  const [, script] = bundled(box, source);
  const outcome = await callHandler([inPackage("node_modules/.bin/bun"), script], { command: "ls" }, { env: box.env });
  expect(outcome.message).toBe("Status 1");
});

test("only a program that is stopped at the time limit is late", () => {
  const limits = { env: {}, maxBuffer: 1024 };
  expect(runProgram("/bin/sleep", ["9"], { ...limits, timeout: 10 })).toMatchObject({ status: null, isLate: true });
  const killed = runProgram("/bin/sh", ["-c", "kill -9 $$"], { ...limits, timeout: 20_000 });
  expect(killed).toMatchObject({ status: null, isLate: false });
});
