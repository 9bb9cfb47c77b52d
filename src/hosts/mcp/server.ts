import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";
import manifest from "../../../package.json" with { type: "json" };
import { endAllCommands } from "./execute.ts";
import { runCommand } from "./run-command.ts";
import { loadSetup, type ShellSetup } from "./setup.ts";

const callSchema = z.object({
  command: z
    .string()
    .regex(/\S/, "must not be empty")
    .refine((command) => !command.includes("\0"), "must not hold a NUL character")
    .describe("A bash command line."),
  cwd: z.string().optional().describe("The folder to run in: the sandbox root, or one inside it."),
  timeout: z.number().positive().optional().describe("Milliseconds after which the command is ended."),
});

const reply = (text: string, isError = false) => ({ content: [{ type: "text" as const, text }], isError });

const listing = (title: string, entries: readonly string[]) =>
  [`${title} (${entries.length}):`, ...entries.map((entry) => `- ${entry}`)].join("\n");

function describeWhitelist(entries: readonly string[] | undefined): string {
  if (!entries) return "The whitelist is not active: any command that passes the other checks may run.";
  return entries.length > 0 ? listing("Whitelisted commands", entries) : "The whitelist is empty (0): nothing may run.";
}

function createServer(launch: ShellSetup): McpServer {
  const server = new McpServer({ name: "secondlook", version: manifest.version });
  const annotations = { readOnlyHint: true };
  server.registerTool(
    "run_shell_command",
    {
      description:
        "Checks a shell command and, if it is safe, runs it in the sandbox folder. Returns the exit code and output, " +
        "or why it was refused. The command has no stdin, and its background jobs end with it.",
      inputSchema: callSchema,
      annotations: { destructiveHint: true },
    },
    async (call, context) => {
      const { text, isError } = await runCommand(call, launch, context.mcpReq.signal);
      return reply(text, isError);
    },
  );
  server.registerTool(
    "get_whitelist",
    { description: "Lists the only commands that may run, or says that there is no such list.", annotations },
    async () => reply(describeWhitelist((await loadSetup(launch)).policy.allowOnly)),
  );
  server.registerTool(
    "get_blacklist",
    { description: "Lists the commands that never run. Destructive ones are refused too, listed or not.", annotations },
    async () => reply(listing("Blacklisted commands", (await loadSetup(launch)).policy.deny)),
  );
  return server;
}

export function serveMcp(launch: ShellSetup): void {
  process.on("exit", endAllCommands);
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit());
  process.stdin.on("end", endAllCommands);
  serveStdio(() => createServer(launch));
}
