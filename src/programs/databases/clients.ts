import type { Collector } from "../../model/collector.ts";
import { type CodeSource, type Program, program } from "../../model/program.ts";
import { rule } from "../../model/rule.ts";
import { type Call, command } from "../../syntax/command.ts";
import { GNU, LEADING } from "../../syntax/options.ts";
import type { Language } from "../../syntax/readers/action.ts";
import { literal } from "../../syntax/shell/word.ts";
import { inArgument, sqlInAnyArgument, statementsOf } from "../code-sources.ts";
import { NO_OPERAND, queries } from "../everyday.ts";
import { deletesHostedData } from "../platforms/hosting.ts";
import { deletesServerData } from "../platforms/servers.ts";
import { databaseAt } from "../targets/addresses.ts";
import {
  connectsTo,
  inOption,
  inOptionOrOperand,
  MONGO_OPTIONS,
  MYSQL_OPTIONS,
  mysqlDefaults,
  opensFile,
  POSTGRES_OPTIONS,
  postgresDefaults,
} from "./connections.ts";
import { dropsData } from "./tools.ts";

const REDIS = command(
  ["redis-cli", "valkey-cli", "keydb-cli", "iredis"],
  "h|host= p|port= s= a|pass= u|url= n= r= i= d= D= t= X= user= sni= cacert= cacertdir= cert= key= pattern= eval=",
);

/** Runs the values of the options in `code`, the files of those in `scripts`, and standard input. */
const client = (language: Language, code: readonly string[], scripts?: readonly string[]): Partial<Program> => ({
  style: GNU,
  runs: (call) => statementsOf(language, call, code, scripts),
});

function sqliteCode({ flags, operands: [database, ...statements] }: Call): CodeSource[] {
  const losesNoData = !database || database.text === ":memory:" || flags.has("readonly");
  const sources = [...flags.values("cmd", "c", "s"), ...statements].map((word) => inArgument("sql", word));
  return [...sources, { language: "sql", from: "stdin" } as const].map((source) => ({ ...source, losesNoData }));
}

const READING = /^\s*(?:$|select\b|explain\b|pragma [^=]*$|\.(?!read|restore|import))/i;

/** Any statement that is not seen to only read may change the file. */
function changesFile(
  { flags, operands: [database, ...statements], invocation: { stdin } }: Call,
  does: Collector,
): void {
  if (!database || /^(?::memory:|file:|md:)/.test(database.text) || flags.has("readonly")) return;
  const texts = [...flags.values("cmd", "c", "s", "execute"), ...statements].map(({ text }) => text);
  const parts = [...texts, stdin?.text ?? ""].flatMap((text) => text.replace(/^\..*/gm, "$&;").split(";"));
  const isUnseen = stdin !== undefined && stdin.text === undefined && statements.length === 0;
  if (parts.some((part) => part.trimStart().startsWith(".restore"))) does.write(database, "replace");
  else if (isUnseen || !parts.every((part) => READING.test(part))) does.write(database, "edit");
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

export default [
  program({
    names: ["psql", "ysqlsh", "vsql", "usql", "crash"],
    options: `${POSTGRES_OPTIONS} c|command= f|file= v|set|variable= o|output= P|pset= F|field-separator= R|record-separator=
      L|log-file= T|table-attr= csv single-transaction tuples-only -abAEHlnsStxXz`,
    ...client("sql", ["command"], ["file"]),
    reaches: connectsTo({ database: inOptionOrOperand("dbname"), usually: postgresDefaults }),
  }),
  program({
    names: ["pgcli"],
    options: POSTGRES_OPTIONS,
    runs: sqlInAnyArgument,
    reaches: connectsTo({ database: inOptionOrOperand("dbname"), usually: postgresDefaults }),
  }),
  program({
    names: ["mysql", "mariadb", "mycli", "mysqlsh"],
    options: `${MYSQL_OPTIONS} D|database= e|execute= init-command=`,
    ...client("sql", ["execute", "init-command"]),
    reaches: connectsTo({ database: inOptionOrOperand("database"), usually: mysqlDefaults }),
  }),
  program({
    names: ["sqlcmd", "osql"],
    options: "Q|query= q|initial-query= i= S= U= P= d= o=",
    ...client("sql", ["query", "initial-query"], ["i"]),
    reaches: connectsTo({
      host: "S",
      database: inOption("d"),
      usually: ({ variable }) => ({ host: variable("SQLCMDSERVER"), database: variable("SQLCMDDBNAME") }),
    }),
  }),
  program({
    names: ["clickhouse-client", "clickhouse", "snowsql"],
    options: "q|query= h|host= u|user= password= d|database=",
    ...client("sql", ["query"]),
    reaches: connectsTo({ database: inOption("database") }),
  }),
  program({
    names: ["cockroach"],
    options: "e|execute= f|file= host= url= d|database= u|user=",
    ...client("sql", ["execute"], ["file"]),
    reaches: connectsTo({ database: inOption("database", "url") }),
    subcommands: [deletesServerData("* node decommission|drain")],
  }),
  program({
    names: ["cqlsh", "ycqlsh"],
    options: "e|execute= f|file= k|keyspace= u|username= p|password=",
    ...client("sql", ["execute"], ["file"]),
    reaches: ({ flags, operands }, { spell, variable }) => [
      databaseAt({ host: spell(operands[0]) ?? variable("CQLSH_HOST"), database: spell(flags.value("keyspace")) }),
    ],
  }),
  program({
    names: ["hive", "beeline", "spark-sql", "trino", "presto"],
    options: "e|execute= f|file= u= p=",
    ...client("sql", ["execute"], ["file"]),
  }),
  program({
    names: ["mongo", "mongosh"],
    options: `${MONGO_OPTIONS} eval= f|file=`,
    ...client("mongo", ["eval"], ["file"]),
    reaches: connectsTo({ database: ({ operands }) => operands[0] }),
  }),
  program({
    names: ["sqlite", "duckdb", "sqlcipher"],
    options:
      "cmd= c= s= init= separator= newline= nullvalue= vfs= bail batch box column csv echo header line list readonly table",
    style: { singleDash: true },
    runs: sqliteCode,
    effects: changesFile,
    reaches: opensFile,
  }),
  program({
    names: ["litecli"],
    options: "e|execute=",
    ...client("sql", ["execute"]),
    effects: changesFile,
    reaches: opensFile,
  }),
  program({
    names: ["influx"],
    options: "execute=",
    ...client("sql", ["execute"]),
    style: { singleDash: true },
    subcommands: [dropsData("* delete"), deletesHostedData("* <delete>", "except * delete")],
  }),
  program({ names: ["cypher-shell", "sqlplus", "isql", "db2"], runs: sqlInAnyArgument }),
  program({ names: ["sqlite-utils"], runs: sqlInAnyArgument, subcommands: [dropsData("* drop-table")] }),
  program({
    names: REDIS.programs,
    options: REDIS.options,
    style: LEADING,
    runs: redisCode,
    subcommands: [queries("* ping|info", "", NO_OPERAND)],
    reaches: connectsTo({ database: inOption("url"), isServerWide: () => true }),
    rules: () => [
      rule({
        id: "database.delete-keys",
        on: REDIS.sub("del|DEL|unlink|UNLINK"),
        when: ({ operands }) =>
          operands.some(({ holes }) =>
            holes.some(({ stream, isItem }) => isItem || stream?.producer?.endsWith("-cli")),
          ),
        verdict: "ask",
        reason: "Deletes every key that the search finds.",
        advice: "Run the search alone first to see them.",
        matches: ["redis-cli --scan --pattern 'user:*' | xargs redis-cli del", "redis-cli DEL $(redis-cli KEYS '*')"],
        ignores: ["redis-cli del user:7", 'redis-cli del "$key"'],
      }),
    ],
  }),
];
