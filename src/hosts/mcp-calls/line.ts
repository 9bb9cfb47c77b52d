// An agent's call to an MCP server's tool, as a line for the guard.
import type { Line } from "../../guard/types.ts";
import { codeIn } from "./code.ts";
import { fileLineIn } from "./files.ts";
import { hasAny } from "./names.ts";
import { contextOf, DATABASE_ARGUMENTS, placeOptions, placesIn } from "./places.ts";
import { type McpCall, type Request, readRequest, textsIn } from "./request.ts";

const IN_DATABASES = ["database", "db", "schema", "table", "collection", "keyspace"];
const LASTING = [
  ...[...IN_DATABASES, "dataset", "volume", "disk", "bucket", "backup", "repository", "repositorie", "repo", "project"],
  ...[
    "cluster",
    "namespace",
    "instance",
    "droplet",
    "vm",
    "stack",
    "app",
    "site",
    "zone",
    "organization",
    "chart",
    "workspace",
  ],
];
const STOPPABLE = [...LASTING, "container", "service", "server"];
/** Their branches are databases. */
const BRANCHING_SERVERS = ["supabase", "neon", "planetscale"];

/** For a tool that runs no code, and whose name says that it deletes, stops or deploys something. */
function changeOptions(request: Request): string[] {
  const { input, change, serverWords } = request;
  const isGeneric = request.object === "resource" || input.has("resource_name");
  const object = textsIn(input, isGeneric ? ["kind", "resource_type", "resource", "type"] : [])[0] ?? request.object;
  const kind = object?.toLowerCase().replace(/(?<=branch)es$|s$/, "") ?? "";
  const isLasting = LASTING.includes(kind) || (kind === "branch" && hasAny(serverWords, BRANCHING_SERVERS));
  if (change !== "delete" || !isLasting) return [`--change=${change}`, ...placeOptions(request, [])];
  const [name = ""] = placesIn(request, [kind, `${kind}_name`, "name", `${kind}_id`, "id"]);
  const databases = [...textsIn(input, DATABASE_ARGUMENTS), ...(kind === "database" ? [name] : [])];
  const places = placeOptions(request, IN_DATABASES.includes(kind) ? databases : []);
  return ["--change=delete", `--destroys=${`${object} ${name}`.trim()}`, ...places];
}

/** What is no shell line goes to `mcp-tool` (src/programs/mcp-tool.ts), as statements go to a database client. */
function lineOf(request: Request): Line | undefined {
  const { tool, input, cwd, change, object } = request;
  const code = codeIn(request);
  if (code?.language === "shell") return { command: code.text, ...contextOf(request) };
  if (!code && (!change || (change === "stop" && !STOPPABLE.includes(object)))) return undefined;
  const options = code
    ? [`--${code.language}`, ...placeOptions(request, textsIn(input, DATABASE_ARGUMENTS))]
    : changeOptions(request);
  const command = code?.text ?? [tool, ...options].join(" ");
  return { command, cwd, variables: undefined, foreground: ["mcp-tool", ...options] };
}

/** Undefined for a call that holds nothing to judge. `cwd` is the agent's folder. */
export function lineForMcpCall(call: McpCall, cwd: string, home?: string): Line | undefined {
  const request = readRequest(call, cwd, home);
  const { server, serverWords, tool } = request;
  // Our own server judges the line itself.
  if (serverWords.includes("secondlook") && tool === "run_shell_command") return undefined;
  const line = fileLineIn(request) ?? lineOf(request);
  return line && { ...line, mcpTool: server ? `${server}/${tool}` : tool };
}
