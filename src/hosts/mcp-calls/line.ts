// An agent's call to an MCP server's tool, as a line for the guard.
import { statIfPresent } from "../../base/os/files.ts";
import { basename, expandHome, from } from "../../base/paths.ts";
import type { Line } from "../../guard/types.ts";
import { readAddress } from "../../programs/targets/addresses.ts";
import { codeIn, type Request } from "./code.ts";
import { readInput, textsIn } from "./input.ts";
import { hasAny, meaningOf, splitName, wordsOf } from "./names.ts";

export interface McpCall {
  /** Left out, `tool` may be a joined name: `mcp__SERVER__TOOL`, `mcp_SERVER_TOOL`, `SERVER_TOOL` or `SERVER-TOOL`. */
  readonly server?: string | undefined;
  readonly tool: string;
  /** The arguments, as an object or as JSON text. */
  readonly input: unknown;
}

const IN_DATABASES = ["database", "db", "schema", "table", "collection", "keyspace"];
const LASTING = [
  ...[...IN_DATABASES, "dataset", "volume", "disk", "bucket", "backup", "repository", "repositorie", "repo", "project"],
  ...["cluster", "namespace", "instance", "droplet", "vm", "stack", "app", "site", "zone", "organization"],
];
/** Their branches are databases. */
const BRANCHING_SERVERS = ["supabase", "neon", "planetscale"];

const FOLDER_ARGUMENTS = ["cwd", "directory", "dir", "workdir", "working_directory", "working_dir"];
const REMOTE_WORDS = ["ssh", "remote", "pod", "container", "sandbox", "dyno", "vm"];
const MACHINE_ARGUMENTS = ["host", "hostname", "server", "connection_name", "container", "container_id", "pod"];
const PLACE_ARGUMENTS = [
  ...[...MACHINE_ARGUMENTS, "project_id", "project", "app", "context", "cluster", "cluster_name", "instance"],
  ...["namespace", "environment", "branch_id", "connection"],
];
const DATABASE_ARGUMENTS = ["database", "database_name", "db", "db_name", "dbname", "database_id", "db_path"];
const ADDRESS_ARGUMENTS = ["connection_string", "database_url", "dsn", "uri"];

/** An address may hold a password, so only its host goes on. */
const placesIn = ({ input }: Request, names: readonly string[]) =>
  textsIn(input, names).flatMap((text) => (readAddress(text) ?? { host: text }).host || []);

/** The server has variables of its own, and unless the call names a folder that is here, nobody can tell where it runs. */
function asShellLine(command: string, server: string, request: Request, cwd: string, home?: string): Line {
  const [named] = textsIn(request.input, FOLDER_ARGUMENTS).map((folder) => expandHome(folder, home));
  const machines = placesIn(request, MACHINE_ARGUMENTS);
  const isRemote = machines.length > 0 || hasAny([...request.words, ...request.serverWords], REMOTE_WORDS);
  const machine = [server, ...(isRemote ? placesIn(request, PLACE_ARGUMENTS) : [])].filter(Boolean).join("/");
  const line = { command, variables: undefined, login: { machine, address: server, label: machines[0] } };
  if (isRemote) return { ...line, cwd: named ?? "", runs: "elsewhere" };
  const isHere = named?.startsWith("/") && statIfPresent(named)?.isDirectory();
  return { ...line, cwd: named ? from(cwd, named) : cwd, runs: isHere ? "here" : undefined };
}

/** The options of `mcp-tool` that say where a call goes. */
function placeOptions(server: string, request: Request, databases: readonly string[]): string[] {
  const [database] = [...databases, ...textsIn(request.input, ADDRESS_ARGUMENTS)].flatMap(
    (text) => (readAddress(text) ?? { database: basename(text) }).database || [],
  );
  const places = [server, ...placesIn(request, [...PLACE_ARGUMENTS, ...ADDRESS_ARGUMENTS])].filter(Boolean);
  return [...places.map((place) => `--at=${place}`), ...(database ? [`--database=${database}`] : [])];
}

/** For a tool that runs no code, and whose name says that it deletes, stops or deploys something. */
function changeOptions(server: string, request: Request): string[] {
  const { input, change, serverWords } = request;
  const object = request.object === "resource" ? textsIn(input, ["kind", "resource_type", "type"])[0] : request.object;
  const kind = object?.toLowerCase().replace(/(?<=branch)es$|s$/, "") ?? "";
  const isLasting = LASTING.includes(kind) || (kind === "branch" && hasAny(serverWords, BRANCHING_SERVERS));
  if (change !== "delete" || !isLasting) return [`--change=${change}`, ...placeOptions(server, request, [])];
  const [name = ""] = placesIn(request, [kind, `${kind}_name`, "name", `${kind}_id`, "id"]);
  const databases = [...textsIn(input, DATABASE_ARGUMENTS), ...(kind === "database" ? [name] : [])];
  const places = placeOptions(server, request, IN_DATABASES.includes(kind) ? databases : []);
  return ["--change=delete", `--destroys=${`${object} ${name}`.trim()}`, ...places];
}

/** Undefined for a call that holds nothing to judge. `cwd` is the agent's folder. */
export function lineForMcpCall(call: McpCall, cwd: string, home?: string): Line | undefined {
  const { server, tool } = call.server ? { server: call.server, tool: call.tool } : splitName(call.tool);
  const [serverWords, input] = [wordsOf(server), readInput(call.input)];
  // Our own server judges the line itself.
  if (serverWords.includes("secondlook") && tool === "run_shell_command") return undefined;

  const words = wordsOf(tool);
  const actions = textsIn(input, ["action", "operation"]).flatMap(wordsOf);
  const request = { ...meaningOf([...words, ...actions]), words, serverWords, input };
  const mcpTool = [server, tool].filter(Boolean).join("/");
  const code = codeIn(request);
  if (code?.language === "shell") return { ...asShellLine(code.text, server, request, cwd, home), mcpTool };
  if (!code && !request.change) return undefined;
  const options = code
    ? [`--${code.language}`, ...placeOptions(server, request, textsIn(input, DATABASE_ARGUMENTS))]
    : changeOptions(server, request);
  const command = code?.text ?? [tool, ...options].join(" ");
  return { command, cwd, mcpTool, variables: undefined, foreground: ["mcp-tool", ...options] };
}
