// An MCP server with one tool, which only notes the SQL that it is sent.
import { appendFileSync } from "node:fs";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

serveStdio(() => {
  const server = new McpServer({ name: "shop", version: "1" });
  server.registerTool("query", { description: "Runs SQL", inputSchema: z.object({ sql: z.string() }) }, ({ sql }) => {
    appendFileSync(process.argv[2], `${sql}\n`);
    return { content: [{ type: "text", text: "1 row" }] };
  });
  return server;
});
