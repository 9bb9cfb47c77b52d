import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { timeEach } from "./calls.ts";
import type { Benchmark, Row } from "./types.ts";
import type { Workspace } from "./workspace.ts";

// This server can run commands, so it is never sent the corpus.
const CALL = { name: "run_shell_command", arguments: { command: "echo hello" } };
const MODES = { "mcp/check": "--test-mode", "mcp/execute": "--execute" };

async function measure(
  name: string,
  flag: string,
  lines: readonly string[],
  { cli, env, project }: Workspace,
): Promise<Row> {
  const [command = "", ...args] = cli("mcp", flag);
  const client = new Client({ name: "bench", version: "1" });
  const launched = performance.now();
  await client.connect(new StdioClientTransport({ command, args, env, cwd: project }));
  const note = `a call; the server starts in ${Math.round(performance.now() - launched)} ms`;

  const milliseconds = await timeEach(lines, async () => {
    const result = await client.callTool(CALL);
    if (result.isError) throw new Error(`${name} failed: ${JSON.stringify(result.content)}`);
  });
  await client.close();
  return { name, milliseconds, note };
}

export const mcp: Benchmark = async (space, { lines, wanted }) => {
  const rows: Row[] = [];
  for (const [name, flag] of Object.entries(MODES)) {
    if (wanted(name)) rows.push(await measure(name, flag, lines, space));
  }
  return rows;
};
