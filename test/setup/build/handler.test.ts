import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { bundleForNode } from "../../../src/setup/build/bundle.ts";
import { entryOf } from "../../../src/setup/build/handler.ts";
import { HANDLER_NAMES, handlerPath } from "../../../src/setup/executables.ts";
import { runHandler, runIn } from "../../support/run.ts";
import { sandbox } from "../../support/sandbox.ts";

const NO_PATH = { env: { PATH: undefined } };
const PRELOAD = 'require("node:fs").writeFileSync("ran", "");';
const WRECKS_HOME = { version: 1, command: "rm -rf ~" };

describe.each(HANDLER_NAMES)("the built %s handler", (name) => {
  test("needs no PATH", async () => {
    expect((await runHandler(sandbox(), name, WRECKS_HOME, [], NO_PATH)).reply.verdict).toBe("block");
  });

  test("answers in a folder that has been deleted", async () => {
    const box = sandbox();
    const script = 'mkdir gone && cd gone && rmdir ../gone && exec "$@"';
    const args = ["-c", script, "sh", handlerPath(name), "--system-root", box.systemRoot];
    const { stdout } = await runIn(box, "sh", args, { input: JSON.stringify(WRECKS_HOME) });
    expect(JSON.parse(String(stdout)).verdict).toBe("block");
  });

  test("waits for a slow writer on a non-blocking stdin, and keeps what came first", async () => {
    const box = sandbox();
    const unblock = "import os, sys; os.set_blocking(0, False); os.execv(sys.argv[1], sys.argv[1:])";
    const script = `(printf '{"version":1,'; sleep 0.5; cat) | python3 -c "$0" "$@"`;
    const args = ["-c", script, unblock, handlerPath(name), "--system-root", box.systemRoot];
    const { stdout } = await runIn(box, "sh", args, {
      input: JSON.stringify(WRECKS_HOME).replace('{"version":1,', ""),
    });
    expect(JSON.parse(String(stdout)).verdict).toBe("block");
  });

  test("reports a policy that it cannot reach, and does not take it for absent", async () => {
    const box = sandbox();
    mkdirSync(`${box.systemRoot}/etc`, { recursive: true });
    symlinkSync("secondlook", `${box.systemRoot}/etc/secondlook`);
    expect((await runHandler(box, name, { command: "ls" })).reply.message).toContain("policy.toml");
  });

  test("runs no code from the folder that it starts in", async () => {
    const box = sandbox();
    box.write("bunfig.toml", 'preload = ["./preload.js"]');
    box.write("preload.js", PRELOAD);
    expect((await runHandler(box, name, WRECKS_HOME)).reply.verdict).toBe("block");
    expect(existsSync(`${box.project}/ran`)).toBe(false);
  });

  test("takes no variables from a .env there", async () => {
    const box = sandbox();
    const XDG_CONFIG_HOME = `${box.project}/config`;
    box.write(".env", `XDG_CONFIG_HOME=${XDG_CONFIG_HOME}\n`);
    box.write("config/secure-terminal.d/50.conf", "command_hook_on_error=block\n");
    expect((await runHandler(box, name, "not JSON")).reply.verdict).toBe("allow");
    expect((await runHandler(box, name, "not JSON", [], { env: { XDG_CONFIG_HOME } })).reply.verdict).toBe("block");
  });

  test("still judges under the options that people set for other programs", async () => {
    const env = { BUN_OPTIONS: "--smol", NODE_OPTIONS: "--no-warnings" };
    expect((await runHandler(sandbox(), name, WRECKS_HOME, [], { env })).reply.verdict).toBe("block");
  });

  test.each([{ BUN_BE_BUN: "1" }, { BUN_OPTIONS: "--preload ./preload.js" }])(
    "under %j, runs no other code and gives no false allow",
    async (env) => {
      const box = sandbox();
      box.write("preload.js", PRELOAD);
      expect((await runHandler(box, name, WRECKS_HOME, ["./preload.js"], { env })).reply).toBeUndefined();
      expect(existsSync(`${box.project}/ran`)).toBe(false);
    },
  );

  test.each(["module", "commonjs"])("has a Node script that runs with no PATH in a %s package", async (type) => {
    const box = sandbox();
    box.write("package.json", JSON.stringify({ type }));
    const script = box.write("handler", await bundleForNode(entryOf(name)), 0o755);
    const input = JSON.stringify(WRECKS_HOME);
    const { stdout, stderr } = await runIn(box, script, ["--system-root", box.systemRoot], { ...NO_PATH, input });
    expect(stderr).toBe("");
    expect(JSON.parse(String(stdout)).verdict).toBe("block");
  });
});
