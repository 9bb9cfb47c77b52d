import { resolve } from "node:path";
import type { Command } from "commander";
import type { McpSettings } from "../../policy/schema/mcp.ts";
import { placesOf } from "../context.ts";

interface McpOptions {
  readonly execute?: boolean;
  readonly testMode?: boolean;
  readonly sandbox?: string;
}

async function mcp({ execute, testMode, sandbox }: McpOptions, command: Command): Promise<void> {
  const flags: McpSettings = {
    ...(execute && { execute }),
    ...(testMode && { test_mode: testMode }),
    ...(sandbox && { sandbox: sandbox.startsWith("~") ? sandbox : resolve(sandbox) }),
  };
  const { serveMcp } = await import("../../hosts/mcp/server.ts");
  serveMcp({ places: placesOf(command), env: process.env, cwd: process.cwd(), flags });
}

export function register(program: Command): void {
  program
    .command("mcp")
    .description("serve a guarded shell tool over MCP on stdio; the policy's [mcp] table has more settings")
    .option("--execute", "let the tool run commands")
    .option("--test-mode", "check commands, and never run them")
    .option("--sandbox <dir>", "keep commands in this folder (default: the current one)")
    .action(mcp);
}
