import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { readSettings } from "@secondlook/protocol/settings";
import { execa } from "execa";
import { afterAll, expect } from "vitest";
import { inPackage } from "../../src/setup/build/package-root.ts";
import { runIn } from "../support/run.ts";
import type { sandbox } from "../support/sandbox.ts";

type Sandbox = ReturnType<typeof sandbox>;

/** Lasts for one file of checks. */
export const scratch = realpathSync(mkdtempSync(join(tmpdir(), "secondlook-packages-")));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

// `npm run` describes this checkout in variables that would steer the installs made elsewhere.
const inherited = Object.entries(process.env).filter(
  ([name]) => !/^npm_(package|lifecycle|config_(local_|global_)?prefix)/.test(name),
);
const env = { ...Object.fromEntries(inherited), npm_config_cache: join(scratch, "cache"), npm_config_audit: "false" };

export const npm = (cwd: string, ...args: string[]) => execa("npm", args, { cwd, env, extendEnv: false });

export async function pack(folder: string): Promise<{ tarball: string; files: string[] }> {
  const { stdout } = await npm(inPackage(folder), "pack", "--silent", "--pack-destination", scratch);
  const tarball = join(scratch, stdout.split("\n").at(-1));
  return { tarball, files: (await execa("tar", ["-tzf", tarball], { lines: true })).stdout };
}

async function expectMcpToRun({ systemRoot, env, project }: Sandbox, command: string) {
  const client = new Client({ name: "check", version: "1" });
  const args = ["--system-root", systemRoot, "mcp", "--execute"];
  await client.connect(new StdioClientTransport({ command, args, env, cwd: project }));
  const result = await client.callTool({ name: "run_shell_command", arguments: { command: "echo $((6 * 7))" } });
  await client.close();
  expect(result.content[0].text).toContain("42");
}

/** Checks a line, installs and tries other commands with the CLI `program`. Returns the handler, having called it with no PATH. */
export async function expectCheckAndInstall(box: Sandbox, program: string, ...installFlags: string[]) {
  const cli = (...args: string[]) => runIn(box, program, ["--system-root", box.systemRoot, ...args]);
  const command = "git reset --hard";
  const checked = await cli("check", "--json", command);
  expect(checked.stdout, String(checked.stderr)).toContain('"ask"');

  const installed = await cli("install", ...installFlags);
  expect(installed.exitCode, String(installed.stderr)).toBe(0);
  const [handler, ...flags] = readSettings(box.places).hook.split(" ");
  const input = JSON.stringify({ version: 1, command, cwd: box.project });
  expect((await runIn(box, handler, flags, { input, env: { PATH: undefined } })).stdout).toContain('"ask"');

  for (const args of [
    ["install", "--host", "opencode"],
    ["install", "--host", "zsh"],
    ["init", "zsh"],
    ["explain", "ls"],
    ["rules"],
    ["policy", "init"],
    ["policy", "check"],
    ["log"],
  ]) {
    expect(await cli(...args), args.join(" ")).toMatchObject({ exitCode: 0 });
  }
  await expectMcpToRun(box, program);
  return { handler, installed };
}
