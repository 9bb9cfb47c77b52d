import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import type { Benchmark, Row } from "./types.ts";
import type { Workspace } from "./workspace.ts";

// This server can run commands, so it is never sent the corpus.
const CALL = { name: "run_shell_command", arguments: { command: "echo hello" } };
const MODES = { "mcp/check": "--test-mode", "mcp/execute": "--execute" };

async function measure(name: string, flag: string, runs: number, { cli, env, project }: Workspace): Promise<Row> {
  const [command = "", ...args] = cli("mcp", flag);
  const client = new Client({ name: "bench", version: "1" });
  const launched = performance.now();
  await client.connect(new StdioClientTransport({ command, args, env, cwd: project }));
  const note = `a call; the server starts in ${Math.round(performance.now() - launched)} ms`;

  const milliseconds: number[] = [];
  while (milliseconds.length < runs) {
    const start = performance.now();
    const result = await client.callTool(CALL);
    milliseconds.push(performance.now() - start);
    if (result.isError) throw new Error(`${name} failed: ${JSON.stringify(result.content)}`);
  }
  await client.close();
  return { name, milliseconds, note };
}

export const mcp: Benchmark = async (space, { lines, wanted }) => {
  const rows: Row[] = [];
  for (const [name, flag] of Object.entries(MODES)) {
    if (wanted(name)) rows.push(await measure(name, flag, lines.length, space));
  }
  return rows;
};
