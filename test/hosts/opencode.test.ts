import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { runCli } from "../support/run.ts";
import { sandbox } from "../support/sandbox.ts";

const exported = await import(createRequire(import.meta.url).resolve("secondlook/server"));

/** Each loads the plugin as that version does, and gives a function that makes a call. Nothing is ever run. */
const VERSIONS = {
  async 1(directory, options) {
    const hooks = await exported.default.server({ directory }, options);
    return (args, tool = "bash") => hooks["tool.execute.before"]({ tool }, { args });
  },
  async 2(directory, options) {
    const hooks = {};
    const hook = async (name, callback) => Object.assign(hooks, { [name]: callback });
    await exported.default.setup({ location: { directory }, options, tool: { hook } });
    return (input, tool = "shell") => hooks["execute.before"]({ tool, input });
  },
};

test("the package exports the plugin and nothing else", () => {
  expect(Object.keys(exported)).toEqual(["default"]);
});

describe.each(Object.entries(VERSIONS))("version %s", (_, load) => {
  function start(options = {}) {
    const box = sandbox();
    box.write(`${box.home}/Documents/thesis.md`, "the only copy");
    vi.stubEnv("HOME", box.home);
    for (const name of ["XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME"]) vi.stubEnv(name, undefined);
    onTestFinished(() => void vi.unstubAllEnvs());
    return load(box.project, { systemRoot: box.systemRoot, ...options });
  }

  test("throws the reason and the safer way, and passes the rest", async () => {
    const call = await start();
    await expect(call({ command: "git push -f origin a" })).rejects.toThrow(/Blocked.*git\..*Safer: git push/s);
    await expect(call({ command: "rm -rf Documents", workdir: ".." })).rejects.toThrow("Documents");
    await expect(call({ command: "rm -rf Documents" })).resolves.toBeUndefined();
    await expect(call({ command: "rm -rf /" }, "task")).resolves.toBeUndefined();
  });

  test("judges its file tools", async () => {
    const call = await start();
    await expect(call({ filePath: "a.txt", content: "a" }, "write")).resolves.toBeUndefined();
    await expect(call({ path: ".secondlook.toml", content: "" }, "write")).rejects.toThrow("self.files");
    await expect(call({ patchText: "*** Delete File: ../.claude/settings.json" }, "patch")).rejects.toThrow(
      "self.hooks",
    );
  });

  test("takes a profile and a fail mode", async () => {
    await expect((await start({ profile: "read-only" }))({ command: "npm install" })).rejects.toThrow("Blocked");
    await expect((await start({ onError: "block" }))({})).rejects.toThrow('"command" must be a string');
  });
});

test("install, doctor and uninstall", { timeout: 30_000 }, async () => {
  const box = sandbox();
  const path = `${box.home}/.config/opencode/plugins/secondlook.js`;
  await runCli(box, ["install", "--host", "opencode"]);
  expect(await runCli(box, ["doctor"])).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("is denied") });
  box.write(path, "// an older release");
  expect((await runCli(box, ["doctor"])).exitCode).toBe(1);
  await runCli(box, ["uninstall", "--host", "opencode"]);
  expect(existsSync(path)).toBe(false);
});
