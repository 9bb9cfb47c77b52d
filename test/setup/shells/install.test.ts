import { appendFileSync, chmodSync, existsSync, lstatSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { findProgram } from "../../../src/base/os/programs.ts";
import { markedLine, withLine, withoutLine } from "../../../src/setup/shells/start-up-file.ts";
import { CLI, runCli, runIn } from "../../support/run.ts";
import { machine } from "../terminal/support.ts";

const read = (path: string) => readFileSync(path, "utf8");
const SHOW_HANDLER = { zsh: "$_secondlook_handler[1]", bash: "$_secondlook_handler", fish: "$_secondlook_handler[1]" };

describe.each(["zsh", "bash", "fish"] as const)("%s", (shell) => {
  test.runIf(findProgram(shell, process.env))("loads the snippet from any folder, and doctor agrees", async () => {
    const box = machine();
    const env = { XDG_DATA_HOME: `${box.home}/it's "my" $dätä`, XDG_CONFIG_HOME: `${box.base}/config` };
    expect(await runCli(box, ["install", "--host", shell], { env })).toMatchObject({ exitCode: 0 });
    const { stdout } = await runIn(box, shell, ["-i", "-c", `echo "${SHOW_HANDLER[shell]}"`], { env, detached: true });
    expect(stdout).toContain(`${env.XDG_DATA_HOME}/secondlook/bin/secondlook-rules`);
    const healthy = { exitCode: 0, stdout: expect.stringContaining(`${shell} calls`) };
    expect(await runCli(box, ["doctor"], { env })).toMatchObject(healthy);
  });

  test("a dry run, or an install and an uninstall, leave no trace", async () => {
    const box = machine();
    const empty = box.tree();
    expect((await box.cli("install", "--host", shell, "--dry-run")).stdout).toContain("source ~/.local/share/");
    expect(box.tree()).toEqual(empty);
    for (const action of ["install", "uninstall"]) await box.cli(action, "--host", shell);
    expect(box.tree()).toEqual(empty);
  });
});

test.each([
  ["nothing", ""],
  ["no last line end", "alias a=b"],
  ["CRLF", "alias a=b\r\nalias c=d\r\n"],
  ["CRLF and no last line end", "alias a=b\r\nalias c=d"],
  ["Latin-1 after a byte order mark", "\xef\xbb\xbf# caf\xe9\n\n\n"],
])("a start-up file with %s gets one line, and is the same again afterwards", async (_, text) => {
  const box = machine();
  const file = box.write(`${box.home}/.bashrc`, Buffer.from(text, "latin1"));
  for (const _ of [1, 2]) await box.cli("install", "--host", "bash");
  expect(read(file).match(/^\[ .*secondlook/gm)).toHaveLength(1);
  await box.cli("uninstall", "--host", "bash");
  expect(readFileSync(file, "latin1")).toBe(text);
});

test("lines around ours, and a copy that is commented out, are the user's", () => {
  const line = markedLine("source a");
  const text = `one\n  ${line}\n# ${line}\ntwo\n`;
  expect(withLine(text, line)).toBe(text);
  expect(withoutLine(text, true)).toBe(`one\n# ${line}\ntwo\n`);
  expect(withLine(`${markedLine("source old")}\none\n`, line)).toBe(`one\n${line}\n`);
});

test("a linked file stays a link with its mode, and a second install keeps the profile", async () => {
  const box = machine();
  const file = box.write(`${box.home}/dotfiles/bashrc`, "alias a=b\n", 0o640);
  symlinkSync(file, `${box.home}/.bashrc`);
  await box.cli("install", "--host", "bash", "--profile", "strict");
  await box.cli("install", "--host", "bash");
  expect(read(file)).toContain("secondlook.bash");
  expect([statSync(file).mode & 0o777, lstatSync(`${box.home}/.bashrc`).isSymbolicLink()]).toEqual([0o640, true]);
  expect(read(`${box.places.dataHome}/secondlook/shell/secondlook.bash`)).toContain("--profile strict");
});

test("a read-only file is left to its owner, who is given the line", async () => {
  const box = machine();
  const file = box.write(`${box.home}/.bashrc`, "alias a=b\n", 0o444);
  const { exitCode, stdout } = await box.cli("install", "--host", "bash");
  expect([exitCode, read(file)]).toEqual([1, "alias a=b\n"]);
  expect((await box.cli("doctor")).stdout).toContain("does not load");
  chmodSync(file, 0o644);
  appendFileSync(file, /\[ .*/.exec(String(stdout))[0]);
  chmodSync(file, 0o444);
  expect((await box.cli("doctor")).exitCode).toBe(0);
  expect((await box.cli("uninstall", "--host", "bash")).stdout).toContain("keeps its line");
  expect(await runIn(box, "bash", [file])).toMatchObject({ exitCode: 0, stderr: "" });
});

test.runIf(findProgram("zsh", process.env))("ZDOTDIR counts unexported, and may change later", async () => {
  const box = machine();
  box.write(`${box.home}/.zshenv`, "echo hello; ZDOTDIR=~/zsh");
  await box.cli("install", "--host", "zsh");
  expect(read(`${box.home}/zsh/.zshrc`)).toContain("secondlook.zsh");
  box.write(`${box.home}/.zshenv`, "");
  expect((await box.cli("doctor")).stdout).toContain(`${box.home}/.zshrc does not load`);
  await box.cli("uninstall", "--host", "zsh");
  expect(existsSync(`${box.home}/zsh`)).toBe(false);
});

test("doctor finds a snippet of another release, and an install for any host renews it", async () => {
  const box = machine();
  await box.cli("install", "--host", "fish");
  appendFileSync(`${box.places.dataHome}/secondlook/shell/secondlook.fish`, "# older\n");
  expect(await box.cli("doctor")).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("is not this") });
  await box.cli("install", "--host", "codex");
  expect((await box.cli("doctor")).exitCode).toBe(0);
});

test("doctor is content with `init`, in a start-up file or typed by hand", async () => {
  const box = machine();
  const cli = [process.execPath, CLI, "--system-root", box.systemRoot];
  const typed = await runIn(box, "bash", ["-c", 'eval "$("$@" init bash)"; "$@" doctor', "bash", ...cli]);
  expect(typed).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("bash is guarded") });
  box.write(`${box.home}/.zshrc`, 'eval "$(secondlook init zsh)"\n');
  expect(await box.cli("doctor")).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("zsh is guarded") });
  expect((await box.cli("install", "--host", "zsh")).stdout).toContain("also runs `secondlook init`");
});
