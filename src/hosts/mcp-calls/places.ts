// Where an MCP tool's call goes: the server, and whatever the arguments name.
import { statIfPresent } from "../../base/os/files.ts";
import { basename, expandHome, from } from "../../base/paths.ts";
import type { Context } from "../../model/context.ts";
import { readAddress } from "../../programs/targets/addresses.ts";
import { hasAny } from "./names.ts";
import { type Request, textsIn } from "./request.ts";

const FOLDER_ARGUMENTS = ["cwd", "directory", "dir", "workdir", "working_directory", "working_dir"];
const REMOTE_WORDS = ["ssh", "remote", "pod", "container", "sandbox", "dyno", "vm"];
const MACHINE_ARGUMENTS = ["host", "hostname", "server", "connection_name", "container", "container_id", "pod"];
const PLACE_ARGUMENTS = [
  ...[...MACHINE_ARGUMENTS, "project_id", "project", "app", "context", "cluster", "cluster_name", "instance"],
  ...["namespace", "environment", "branch_id", "connection", "profile"],
];
export const DATABASE_ARGUMENTS = ["database", "database_name", "db", "db_name", "dbname", "database_id", "db_path"];
const ADDRESS_ARGUMENTS = ["connection_string", "database_url", "dsn", "uri"];

/** An address may hold a password, so only its host goes on. */
export const placesIn = ({ input }: Request, names: readonly string[]) =>
  textsIn(input, names).flatMap((text) => (readAddress(text) ?? { host: text }).host || []);

/** The server has variables of its own, and unless the call names a folder that is here, nobody can tell where it runs. */
export function contextOf(request: Request): Omit<Context, "home"> {
  const { server, cwd, home } = request;
  const [named] = textsIn(request.input, FOLDER_ARGUMENTS).map((folder) => expandHome(folder, home));
  const machines = placesIn(request, MACHINE_ARGUMENTS);
  const isRemote = machines.length > 0 || hasAny([...request.words, ...request.serverWords], REMOTE_WORDS);
  const machine = [server, ...(isRemote ? placesIn(request, PLACE_ARGUMENTS) : [])].filter(Boolean).join("/");
  const known = { variables: undefined, login: { machine, address: server, label: machines[0] } };
  if (isRemote) return { ...known, cwd: named ?? "", runs: "elsewhere" };
  const isHere = named?.startsWith("/") && statIfPresent(named)?.isDirectory();
  return { ...known, cwd: named ? from(cwd, named) : cwd, runs: isHere ? "here" : undefined };
}

/** The options of `mcp-tool` that say where a call goes. */
export function placeOptions(request: Request, databases: readonly string[]): string[] {
  const [database] = [...databases, ...textsIn(request.input, ADDRESS_ARGUMENTS)].flatMap(
    (text) => (readAddress(text) ?? { database: basename(text) }).database || [],
  );
  const places = [request.server, ...placesIn(request, [...PLACE_ARGUMENTS, ...ADDRESS_ARGUMENTS])].filter(Boolean);
  return [...places.map((place) => `--at=${place}`), ...(database ? [`--database=${database}`] : [])];
}
