import type { CodeSource } from "../../model/program.ts";
import { program } from "../../model/program.ts";
import type { Call } from "../../syntax/command.ts";
import type { OptionList } from "../../syntax/options.ts";
import { GNU, LEADING } from "../../syntax/options.ts";
import type { Language } from "../../syntax/readers/action.ts";
import { literal } from "../../syntax/shell/word.ts";
import { inArgument, inOperand, sqlInAnyArgument, statementsOf } from "../code-sources.ts";
import { behind, hasArgument } from "../operands.ts";
export const REDIS_CLIENTS = "redis-cli|valkey-cli|keydb-cli|iredis";
export const REDIS_OPTIONS =
  "h|host= p|port= s= a|pass= u|url= n= r= i= d= D= t= X= user= sni= cacert= cacertdir= cert= key= pattern= eval=";

/** Runs the value of the option `code`, the file of the option `script`, and standard input. */
const client = (names: readonly string[], language: Language, options: OptionList, code: string, script?: string) =>
  program({ names, options, style: GNU, runs: (call) => statementsOf(language, call, [code], script ? [script] : []) });

function sqliteCode({ flags, operands: [database, ...statements] }: Call): CodeSource[] {
  const losesNoData = !database || database.text === ":memory:" || flags.has("readonly");
  const sources = [...flags.values("cmd"), ...statements].map((word) => inArgument("sql", word));
  return [...sources, { language: "sql", from: "stdin" } as const].map((source) => ({ ...source, losesNoData }));
}

function redisCode({ flags, operands }: Call): CodeSource[] {
  if (flags.has("help")) return [];
  if (operands.length === 0) return [{ language: "redis", from: "stdin" }];
  // `--cluster call HOST:PORT COMMAND` runs any command, and `--cluster VERB` reads like `CLUSTER VERB`.
  const inCluster = operands[0]?.text === "call" ? operands.slice(2) : [literal("CLUSTER"), ...operands];
  const words = flags.has("cluster") ? inCluster : operands;
  const command = words.map(({ marked }) => `"${marked.replaceAll('"', "'").replace(/[\\\n]/g, " ")}"`).join(" ");
  return [inArgument("redis", literal(command))];
}

const sqlBehind = (names: readonly string[], subcommands: readonly string[]) =>
  program({ names, runs: (call) => (hasArgument(call, ...subcommands) ? sqlInAnyArgument(call) : []) });

export const databaseClients = [
  client(
    ["psql", "ysqlsh", "vsql", "usql", "crash"],
    "sql",
    "c|command= f|file= d|dbname= h|host= p|port= U|username= v= o= P= F= L=",
    "command",
    "file",
  ),
  client(
    ["mysql", "mariadb", "mycli", "mysqlsh", "litecli"],
    "sql",
    "e|execute|init-command= h|host= P|port= u|user= p|password=? D|database= S|socket=",
    "execute",
  ),
  client(["sqlcmd", "osql"], "sql", "Q|q|query= i= S= U= P= d= o=", "query", "i"),
  client(["clickhouse-client", "clickhouse", "snowsql"], "sql", "q|query= h= u= d=", "query"),
  client(
    ["cqlsh", "ycqlsh", "cockroach", "hive", "beeline", "spark-sql", "trino", "presto"],
    "sql",
    "e|execute= f|file= u= p= k=",
    "execute",
    "file",
  ),
  client(["mongo", "mongosh"], "mongo", "eval= f|file= u= p=", "eval", "file"),
  program({
    names: ["sqlite", "duckdb", "sqlcipher"],
    options: "cmd|c|s= init= separator= newline= nullvalue= vfs=",
    style: { singleDash: true },
    runs: sqliteCode,
  }),
  program({
    names: ["influx"],
    options: "execute=",
    style: { singleDash: true },
    runs: (call) => statementsOf("sql", call, ["execute"]),
  }),
  program({ names: ["cypher-shell", "sqlplus", "pgcli", "isql", "db2", "sqlite-utils"], runs: sqlInAnyArgument }),
  program({ names: REDIS_CLIENTS.split("|"), options: REDIS_OPTIONS, style: LEADING, runs: redisCode }),
  program({
    names: ["bq"],
    runs(call) {
      const query = behind(call, ["query"], "format= location= destination_table= parameter=");
      return query?.flags.has("dry_run") ? [] : inOperand("sql", query);
    },
  }),
  program({ names: ["prisma"], runs: (call) => statementsOf("sql", behind(call, ["execute"], "file="), [], ["file"]) }),
  program({
    names: ["dolt", "snow"],
    runs: (call) => statementsOf("sql", behind(call, ["sql"], "q|query="), ["query"]),
  }),
  sqlBehind(["supabase"], ["query"]),
  sqlBehind(["turso", "pscale"], ["shell"]),
  sqlBehind(
    ["wp", "drush", "console"],
    ["query", "sql:query", "sql-query", "sqlq", "dbal:run-sql", "doctrine:query:sql"],
  ),
];
