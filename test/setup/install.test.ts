import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { machine } from "./terminal/support.ts";

test("installs that run side by side are all recorded, and all undone", async () => {
  const box = machine();
  const empty = box.tree();
  const hosts = ["secure-terminal", "codex", "gemini", "bash", "opencode"];
  const atOnce = async (action: string) => {
    const results = await Promise.all(hosts.map((host) => box.cli(action, "--host", host)));
    expect(results.map(({ exitCode, stderr }) => [exitCode, stderr])).toEqual(hosts.map(() => [0, ""]));
  };
  await atOnce("install");
  expect(JSON.parse(readFileSync(`${box.places.dataHome}/secondlook/installed.json`, "utf8")).usedBy).toHaveLength(4);
  await atOnce("uninstall");
  expect(box.tree()).toEqual(empty);
});

test("an install of 0.2.0 is undone from its receipt", async () => {
  const box = machine();
  const empty = box.tree();
  const dropIn = box.write(`${box.user}/90_secondlook.conf`, `command_hook=${box.write(box.handler, "", 0o755)}\n`);
  const folders = [".config", ".config/secure-terminal.d", ".local", ".local/share", ".local/share/secondlook"]
    .concat(".local/share/secondlook/bin")
    .map((folder) => `${box.home}/${folder}`);
  const receipt = { version: 1, releases: { rules: "0.2.0" }, usedBy: [dropIn], folders, newFiles: [dropIn] };
  box.write(`${box.places.dataHome}/secondlook/installed.json`, JSON.stringify(receipt));
  await box.cli("uninstall");
  expect(box.tree()).toEqual(empty);
});

test("uninstall names the hosts that are still guarded", async () => {
  const box = machine();
  await box.cli("install", "--host", "zsh");
  expect((await box.cli("uninstall")).stdout).toContain(
    "Still installed for zsh. To remove one: secondlook uninstall --host zsh",
  );
  expect((await box.cli("uninstall", "--host", "zsh")).stdout).not.toContain("Still installed");
});
