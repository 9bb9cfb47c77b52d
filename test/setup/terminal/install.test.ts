import { existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { callHandler } from "@secondlook/protocol";
import { readSettings } from "@secondlook/protocol/settings";
import { execa } from "execa";
import { split } from "shlex";
import { expect, onTestFinished, test } from "vitest";
import { handlerPath } from "../../../src/setup/executables.ts";
import { CLI, runCli, runIn } from "../../support/run.ts";
import { sandbox } from "../../support/sandbox.ts";
import { machine } from "./support.ts";

const verdictOf = async (hook: string | undefined) =>
  (await callHandler(split(hook ?? ""), { command: "git reset --hard" }, { env: sandbox().env })).verdict;

test.each([[[]], [["--system"]]])("install %j guards the terminal, and uninstall leaves no trace", async (flags) => {
  const box = machine();
  const before = box.tree();
  const { stdout, exitCode } = await box.cli("install", ...flags);
  expect(exitCode).toBe(0);
  expect(stdout).toContain("recalled, pasted and Tab-completed");
  expect(box.settings().onError).toBe("allow");
  expect(await verdictOf(box.settings().hook)).toBe("ask");
  await box.cli("uninstall", ...flags);
  expect(box.tree()).toEqual(before);
});

test("a second install and a dry run touch nothing", async () => {
  const box = machine();
  const empty = box.tree();
  expect((await box.cli("install", "--dry-run")).stdout).toContain(`command_hook=${box.handler}`);
  expect(box.tree()).toEqual(empty);
  await box.cli("install");
  const stamps = () => [box.handler, `${box.user}/90_secondlook.conf`].map((file) => statSync(file).mtimeMs);
  const before = stamps();
  await box.cli("install");
  await box.cli("uninstall", "--dry-run");
  expect(stamps()).toEqual(before);
});

test("a home folder with spaces and quotes stays one word", async () => {
  const box = machine();
  const HOME = `${box.base}/it's "my" $home #1`;
  expect((await runCli(box, ["install"], { env: { HOME } })).exitCode).toBe(0);
  expect(await verdictOf(readSettings({ ...box.places, configHome: `${HOME}/.config` }).hook)).toBe("ask");
  expect((await runCli(box, ["doctor"], { env: { HOME } })).exitCode).toBe(0);
});

test("failing closed lasts until --fail-open", async () => {
  const box = machine();
  for (const [flags, mode] of [
    [["--fail-closed"], "block"],
    [[], "block"],
    [["--fail-open"], "allow"],
  ] as const) {
    await box.cli("install", ...flags);
    expect(box.settings().onError).toBe(mode);
  }
});

test.each([
  ["etc", "10.conf", "lock=command_hook", /locked by .*10.conf:1.*\nFix: .*--system/],
  ["etc", "10.conf", "lock=command_hook_on_error", /command_hook_on_error is locked/],
  ["user", "99.conf", "\ncommand_hook=", /overridden by .*99.conf:2.*\nFix: remove/],
  ["apparmor", "secure-terminal", "profile secure-terminal {}", /AppArmor.*secondlook-rules Ux,/s],
] as const)("refuses when %s/%s says %j", async (folder, name, content, error) => {
  const box = machine();
  box.write(`${box[folder]}/${name}`, content);
  const before = box.tree();
  expect(await box.cli("install", "--fail-closed")).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(error),
  });
  expect(box.tree()).toEqual(before);
});

test("other settings outlive install and uninstall", async () => {
  const box = machine();
  box.write(`${box.etc}/50_site.conf`, "command_hook=/usr/bin/theirs\n");
  const ours = box.write(`${box.etc}/90_secondlook.conf`, "lock=command_hook\n");
  expect((await box.cli("install", "--system")).stdout).toContain("takes the place of the hook in");
  expect(box.settings().locks.has("command_hook")).toBe(true);
  await box.cli("uninstall", "--system");
  expect(box.settings().hook).toBe("/usr/bin/theirs");
  expect(readFileSync(ours, "utf8")).toBe("lock=command_hook\n");
});

test("the handler stays for as long as another host uses it", async () => {
  const box = machine();
  await box.cli("install", "--host", "codex");
  await box.cli("install");
  await box.cli("uninstall");
  expect(existsSync(box.handler)).toBe(true);
  expect((await box.cli("uninstall", "--host", "codex")).stdout).toContain(`Removed ${box.handler}`);
  expect(existsSync(`${box.home}/.local`)).toBe(false);
});

test.each([
  [["install --fail-closed", "uninstall"]],
  [["install --fail-closed", "install --fail-open", "uninstall"]],
  [["install --fail-closed", "install --host codex", "uninstall", "uninstall --host codex"]],
])("a window that fails closed still works after %j", async ([first, ...later]) => {
  const box = machine();
  const empty = box.tree();
  await box.cli(...first.split(" "));
  const { hook, onError } = box.settings();
  for (const step of later) await box.cli(...step.split(" "));
  expect(box.settings().hook).toBeUndefined();
  expect(await callHandler(split(hook), { command: "exit" }, { env: box.env, onError })).toMatchObject({
    verdict: "allow",
  });
  await box.cli("uninstall");
  expect(box.tree()).toEqual(empty);
});

test.runIf(existsSync("/proc"))("a second uninstall leaves the handler to a window that is still open", async () => {
  const box = machine();
  await box.cli("install", "--fail-closed");
  const window = execa("/bin/sh", [box.write("secure-terminal", "read line")], { reject: false });
  onTestFinished(() => void window.kill());
  await box.cli("uninstall");
  expect((await box.cli("uninstall")).stdout).toContain("The handler stays");
  window.kill();
  await window;
  expect((await box.cli("uninstall")).stdout).toContain(`Removed ${box.handler}`);
});

// An install renames three files into place: the receipt, the handler and the drop-in.
test.each([1, 2, 3])("an install killed before rename %i sets no hook, and the next one mends it", async (count) => {
  const box = machine();
  const killer = box.write(
    `${box.base}/kill.cjs`,
    `const fs = require("fs"), rename = fs.renameSync; let left = ${count};
     fs.renameSync = (a, b) => a.endsWith(".draft") && !--left ? process.kill(process.pid, "SIGKILL") : rename(a, b);
     require("module").syncBuiltinESMExports();`,
  );
  const killed = await runIn(box, process.execPath, ["-r", killer, CLI, "--system-root", box.systemRoot, "install"], {
    // Its lock then lies elsewhere, which spares the next install the wait for it to expire.
    env: { TMPDIR: box.base },
  });
  expect(killed.signal).toBe("SIGKILL");
  expect(box.settings().hook).toBeUndefined();
  await box.cli("install");
  expect(box.tree().filter((file) => file.endsWith(".draft"))).toEqual([]);
  expect(await verdictOf(box.settings().hook)).toBe("ask");
});

test("without HOME it says so, with no stack trace", async () => {
  const { exitCode, stderr } = await runCli(machine(), ["install"], { env: { HOME: undefined } });
  expect({ exitCode, stderr }).toEqual({
    exitCode: 1,
    stderr: expect.stringMatching(/^secondlook: HOME is not set.*$/),
  });
});

test("--judge saves the model's full path, and doctor notices when it goes", async () => {
  const box = machine();
  const model = box.write(`${box.home}/my bin/model`, `#!/bin/sh\necho '{"verdict":"allow"}'`, 0o755);
  const env = { PATH: `${box.home}/my bin`, SECURE_TERMINAL_AI: "model --quick" };
  expect((await runCli(box, ["install", "--judge"], { env })).exitCode).toBe(0);
  const { hook = "", timeout, transcript } = box.settings();
  expect(split(hook)[0]).toMatch(/secondlook-judge$/);
  expect(split(split(hook).at(-1) ?? "")).toEqual([model, "--quick"]);
  expect({ timeout, transcript }).toEqual({ timeout: 30, transcript: "tail:40" });
  expect((await box.cli("doctor")).exitCode).toBe(0);
  rmSync(model);
  expect((await box.cli("doctor")).stdout).toContain(`${model}, is missing`);
});

test("doctor reads a model that is named with an equals sign", async () => {
  const box = machine();
  box.write(
    `${box.user}/50_user.conf`,
    `command_hook=${handlerPath("judge")} --system-root ${box.systemRoot} --model-command=/absent/model`,
  );
  expect((await box.cli("doctor")).stdout).toContain("/absent/model, is missing");
});

test("an install for all users warns of this user's own hook", async () => {
  const box = machine();
  box.write(`${box.user}/50_user.conf`, "command_hook=/usr/bin/mine");
  const warning = expect.stringMatching(/warn .*overridden by .*50_user.conf:1/);
  expect(await box.cli("install", "--system", "--dry-run")).toMatchObject({ exitCode: 0, stdout: warning });
});
