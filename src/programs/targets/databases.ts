import type { Target } from "../../model/target.ts";
import type { Call } from "../../syntax/command.ts";
import { basename, type Word } from "../../syntax/shell/word.ts";
import { type Address, hostOf, readAddress } from "./addresses.ts";
import type { Reached, Tool, ToolSettings } from "./tool.ts";
import { target, textAt, throwaway } from "./tool.ts";

const isTestDatabase = (name: string): boolean => /_test(?:\.(?:db|sqlite3?|duckdb))?$|^:memory:$/.test(name);

export function databaseAt({ host, database }: Address, ...others: (string | undefined)[]): Target | undefined {
  // A socket's folder names no machine, and Redis only numbers its databases.
  const parts = [host?.startsWith("/") ? undefined : host, /^\d+$/.test(database ?? "") ? undefined : database];
  return throwaway(target("database", parts, others), isTestDatabase(database ?? ""));
}

/** `USE shop`, `\c shop` and their kin. */
const SWITCH = /(?:(?:^|[;\s])(?:use|\\c|\\connect|\.open|attach(?: database)?) +|getSiblingDB\()["'`]?([\w./$-]+)/gi;

/** The databases that a client's statements move on to. */
const switchedInCode = ({ invocation: { args, stdin } }: Call): string[] =>
  [...args, stdin].flatMap((code) => Array.from(code?.text?.matchAll(SWITCH) ?? [], ([, name = ""]) => name));

/** Statements are spared only if every database that they visit is disposable. */
const dearestFirst = (visited: Reached): Reached =>
  visited.toSorted((a, b) => Number(a?.isThrowaway ?? false) - Number(b?.isThrowaway ?? false));

interface Client extends Omit<Tool, "reaches"> {
  /** The operand that holds a database's name or address, where the option `database` does not. */
  readonly operand?: (call: Call) => Word | undefined;
  /** Where it connects if the line does not say. */
  readonly usually?: (settings: ToolSettings, call: Call) => Address | Promise<Address>;
  /** It works on the server, whichever database it connects to. */
  readonly isServerWide?: (call: Call) => boolean;
}

/** A client whose options call the server `host`, and the database or its address `database`. */
const client = ({ operand, usually, isServerWide, ...tool }: Client): Tool => ({
  ...tool,
  async reaches(call, settings) {
    const text = settings.spell(call.flags.value("database") ?? operand?.(call));
    const given = readAddress(text) ?? { database: text };
    const usual = await usually?.(settings, call);
    const host = given.host || hostOf(settings.spell(call.flags.value("host"))) || usual?.host;
    const database = isServerWide?.(call) ? undefined : given.database || usual?.database;
    return dearestFirst([database, ...switchedInCode(call)].map((each) => databaseAt({ host, database: each })));
  },
});

const first = ({ operands }: Call) => operands[0];

async function postgresDefaults(settings: ToolSettings, { invocation }: Call): Promise<Address> {
  const { variable } = settings;
  const inArguments = invocation.args.map(({ text }) => /(?:^|[\s?&])service=([\w.-]+)/.exec(text)?.[1]).find(Boolean);
  const service = inArguments ?? variable("PGSERVICE");
  const file =
    service && (await settings.parsed(variable("PGSERVICEFILE") ?? `${settings.home}/.pg_service.conf`, "ini"));
  return {
    host: service ? (textAt(file, service, "host") ?? service) : variable("PGHOST"),
    database: textAt(file, service ?? "", "dbname") ?? variable("PGDATABASE"),
  };
}

async function mysqlDefaults(settings: ToolSettings, { flags }: Call): Promise<Address> {
  const login = settings.spell(flags.value("login-path"));
  if (login) return { host: login };
  const path = settings.spell(flags.value("defaults-file")) ?? `${settings.home}/.my.cnf`;
  const file = flags.all.some(({ spelling }) => spelling === "no-defaults") ? {} : await settings.parsed(path, "ini");
  const setting = (key: string) => textAt(file, "mysql", key) ?? textAt(file, "client", key);
  return { host: setting("host") ?? settings.variable("MYSQL_HOST"), database: setting("database") };
}

const POSTGRES = "h|host= p|port= U|username= d|dbname|database= maintenance-db=";
const MYSQL = "h|host= P|port= u|user= p|password=? S|socket= login-path= defaults-file|defaults-extra-file=";
const MONGO = "host= port= u|username= p|password= authenticationDatabase=";

export const DATABASE_TOOLS: readonly Tool[] = [
  client({
    names: "psql pgcli ysqlsh usql",
    options: `${POSTGRES} c|command= f|file= v|set|variable= o|output= P|pset= F= R= L= T=`,
    operand: first,
    usually: postgresDefaults,
  }),
  client({ names: "dropdb", options: POSTGRES, changes: { delete: "* *" }, operand: first, usually: postgresDefaults }),
  client({
    names: "pg_restore dropuser",
    options: `${POSTGRES} C|create f|file= j|jobs= n|schema= t|table= F|format= L=`,
    changes: { overwrite: "pg_restore -d|--dbname !-l|--list", delete: "dropuser *" },
    usually: postgresDefaults,
    isServerWide: ({ flags, invocation }) => flags.has("create") || invocation.program === "dropuser",
  }),
  client({
    names: "mysql mariadb mycli mysqlimport",
    options: `${MYSQL} D|database= e|execute=`,
    changes: { overwrite: "mysqlimport --replace|--delete" },
    operand: first,
    usually: mysqlDefaults,
  }),
  client({
    names: "mysqladmin mariadb-admin",
    options: MYSQL,
    changes: { delete: "* drop", stop: "* shutdown|kill" },
    operand: ({ operands }) => operands[1],
    usually: mysqlDefaults,
    isServerWide: ({ operands }) => operands[0]?.text !== "drop" || operands.length > 2,
  }),
  client({ names: "mongo mongosh", options: `${MONGO} eval= f|file=`, operand: first }),
  client({
    names: "mongorestore mongoimport",
    options: `h|${MONGO} d|db|uri|database= c|collection=`,
    changes: { overwrite: "*" },
    operand: ({ operands }) => operands.find(({ text }) => text.includes("://")),
  }),
  client({
    names: "redis-cli valkey-cli keydb-cli iredis",
    options: "h|host= u|url|database= p= a|pass= n= user=",
    isServerWide: () => true,
  }),
  client({
    names: "sqlcmd",
    options: "S|host= d|database= U= P= Q= q= i= o=",
    usually: ({ variable }) => ({ host: variable("SQLCMDSERVER"), database: variable("SQLCMDDBNAME") }),
  }),
  client({
    names: "clickhouse-client clickhouse cockroach",
    options: "h|host= d|database|url= q|query= e|execute= u|user= password=",
  }),
  {
    names: "cqlsh",
    options: "k|keyspace= e|execute= f|file= u|username= p|password=",
    reaches: ({ flags, operands }, { spell, variable }) => [
      databaseAt({ host: spell(operands[0]) ?? variable("CQLSH_HOST"), database: spell(flags.value("keyspace")) }),
    ],
  },
  {
    names: "sqlite sqlite3 duckdb litecli sqlcipher",
    options: "cmd|c|s|e= init= separator= newline= nullvalue= vfs=",
    style: { singleDash: true },
    reaches: (call, { spell }) =>
      dearestFirst(
        [spell(call.operands[0]) ?? "", ...switchedInCode(call)].map((file) =>
          databaseAt({ database: basename(file) }),
        ),
      ),
  },
];
