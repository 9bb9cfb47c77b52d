import { expect, test } from "vitest";
import { findHookFile } from "../../src/policy/hook-files.ts";
import { machine } from "../setup/terminal/support.ts";

const CLOSED = "command_hook_on_error=block";

test("the defaults", () => {
  const defaults = { hook: undefined, timeout: 10, onError: "allow", transcript: "none", tui: false };
  expect(machine().settings()).toMatchObject(defaults);
});

test.each([
  ["CRLF", `# closed\r\n\r\n${CLOSED}\r\n`, "block"],
  ["CR", `# closed\r${CLOSED}\r`, "block"],
  ["spaces", " \tcommand_hook_on_error\u00a0= block\t", "block"],
  ["a BOM before a comment", `\ufeff# closed\n${CLOSED}`, "block"],
  ["a BOM before the key", `\ufeff${CLOSED}`, "allow"],
  ["a trailing comment", `${CLOSED} # closed`, "allow"],
  ["a comment", ` # ${CLOSED}`, "allow"],
  ["capitals", "command_hook_on_error=Block", "allow"],
  ["Latin-1", Buffer.from(`${CLOSED}\n# é`, "latin1"), "allow"],
])("reads %s as the terminal does", (_, content, onError) => {
  const box = machine();
  box.write(`${box.user}/50_user.conf`, content);
  expect(box.settings().onError).toBe(onError);
});

test("later folders and later names win", () => {
  const box = machine();
  const files = [`${box.vendor}/99.conf`, `${box.etc}/100.conf`, `${box.etc}/20.conf`, `${box.local}/0.conf`];
  for (const file of [...files, `${box.user}/0.conf`]) {
    box.write(file, `command_hook=${file}`);
    box.write(`${file}.bak`, "command_hook=backup");
    expect(box.settings().hook).toBe(file);
  }
});

test("only the last lock of each system folder voids the user's value", () => {
  const box = machine();
  box.write(`${box.vendor}/10.conf`, `${CLOSED}\nlock=command_hook_on_error`);
  box.write(`${box.etc}/10.conf`, "lock=command_hook");
  box.write(`${box.etc}/20.conf`, "lock=tui, command_hook_transcript");
  box.write(`${box.user}/10.conf`, "lock=command_hook\ncommand_hook=mine\ncommand_hook_on_error=allow");
  box.write(`${box.user}/20.conf`, "command_hook_transcript=full");
  expect(box.settings()).toMatchObject({ hook: "mine", onError: "block", transcript: "none" });
});

test("a hook file comes from the highest folder that counts", () => {
  const box = machine();
  const find = () => findHookFile("ai-judge-allow.conf", box.places);
  box.write(`${box.vendor}/ai-judge-allow.conf`, "");
  const users = box.write(`${box.user}/ai-judge-allow.conf`, "");
  box.write(`${box.user}/hooks.conf`, "hook_config_allow_user=true");
  expect(find()).toBeUndefined();
  expect(box.write(`${box.etc}/ai-judge-allow.conf`, "")).toBe(find());
  box.write(`${box.etc}/hooks.conf`, "hook_config_allow_user=true");
  expect(find()).toBe(users);
});
