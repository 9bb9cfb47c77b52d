import type { CodeSource } from "../../model/program.ts";
import { LEADING, type OptionList, type OptionStyle, parseOptions } from "../../syntax/options.ts";
import type { Language } from "../../syntax/readers/action.ts";
import { literal, type Word } from "../../syntax/shell/word.ts";
import type { Finder } from "../old/code-sources.ts";
import { behind, codeOperand } from "../old/interpreters.ts";

export const REDIS_CLIENTS = "redis-cli|valkey-cli|keydb-cli|iredis";
export const REDIS_OPTIONS =
  "h|host= p|port= s= a|pass= u|url= n= r= i= d= D= t= X= user= sni= cacert= cacertdir= cert= key= pattern= eval=";

const inArgument =
  (language: Language) =>
  (word: Word): CodeSource => ({ language, from: "argument", word });

/** Runs the values of the options named `code` and `script`, and standard input. */
const client =
  (language: Language, options: OptionList, style: OptionStyle = { abbreviations: true }): Finder =>
  (args) => {
    const { flags } = parseOptions(args, options, style);
    if (flags.has("help", "no-code")) return [];
    return [
      ...flags.values("code").map(inArgument(language)),
      ...flags.values("script").map((word): CodeSource => ({ language, from: "file", word })),
      { language, from: "stdin" },
    ];
  };

const sqlite: Finder = (args) => {
  const list = "cmd|c|s|code= init= separator= newline= nullvalue= vfs=";
  const { flags, operands } = parseOptions(args, list, { singleDash: true });
  const [database, ...statements] = operands;
  const losesNoData = !database || database.text === ":memory:" || flags.has("readonly");
  const sources = [...flags.values("code"), ...statements].map(inArgument("sql"));
  return [...sources, { language: "sql", from: "stdin" } as const].map((source) => ({ ...source, losesNoData }));
};

const redis: Finder = (args) => {
  const { flags, operands } = parseOptions(args, REDIS_OPTIONS, LEADING);
  if (flags.has("help")) return [];
  if (operands.length === 0) return [{ language: "redis", from: "stdin" }];
  // `--cluster call HOST:PORT COMMAND` runs any command, and `--cluster VERB` reads like `CLUSTER VERB`.
  const inCluster = operands[0]?.text === "call" ? operands.slice(2) : [literal("CLUSTER"), ...operands];
  const words = flags.has("cluster") ? inCluster : operands;
  const command = words.map(({ marked }) => `"${marked.replaceAll('"', "'").replace(/[\\\n]/g, " ")}"`).join(" ");
  return [inArgument("redis")(literal(command))];
};

/** Any argument may be the statement: the other ones, being single words, read as nothing. */
const anyArgument: Finder = (args) => [
  ...args.filter(({ text }) => /\s/.test(text)).map(inArgument("sql")),
  { language: "sql", from: "stdin" },
];

export const databaseClients = (): Record<string, Finder> => ({
  "psql|ysqlsh|vsql|usql|crash": client("sql", "c|command|code= f|file|script= d= h= p= U= v= o= P= F= L="),
  "mysql|mariadb|mycli|mysqlsh|litecli": client("sql", "e|execute|init-command|code= h= P= u= p=? D= S="),
  "sqlite|duckdb|sqlcipher": sqlite,
  "sqlcmd|osql": client("sql", "Q|q|query|code= i|script= S= U= P= d= o="),
  "clickhouse-client|clickhouse|snowsql": client("sql", "q|query|code= h= u= d="),
  "cqlsh|ycqlsh|cockroach|hive|beeline|spark-sql|trino|presto": client(
    "sql",
    "e|execute|code= f|file|script= u= p= k=",
  ),
  influx: client("sql", "execute|code=", { singleDash: true }),
  "cypher-shell|sqlplus|pgcli|isql|db2|sqlite-utils": anyArgument,
  [REDIS_CLIENTS]: redis,
  "nc|ncat|netcat|telnet": behind(/^(?:6379|11211)$/, () => [{ language: "redis", from: "stdin" }]),
  "mongo|mongosh": client("mongo", "eval|code= f|file|script= u= p="),

  wrangler: behind(/^execute$/, client("sql", "command|code= file|script= local|no-code")),
  bq: behind(/^query$/, codeOperand("sql", "dry_run|no-code format= location= destination_table= parameter=")),
  heroku: behind(/^(?:pg:)?psql$/, client("sql", "c|command|code= a="), behind(/^redis:cli$/, client("redis", ""))),
  "fly|flyctl|railway": behind(/^connect$/, client("sql", "")),
  supabase: behind(/^query$/, anyArgument),
  "turso|pscale": behind(/^shell$/, anyArgument),
  "wp|drush|console": behind(/^(?:query|sql[:-]query|sqlq|dbal:run-sql|doctrine:query:sql)$/, anyArgument),
  prisma: behind(/^execute$/, client("sql", "file|script=")),
  "dolt|snow": behind(/^sql$/, client("sql", "q|query|code=")),
  aws: behind(/^(?:execute-statement|start-query-execution)$/, client("sql", "sql|statement|query-string|code=")),
  gcloud: behind(/^execute-sql$/, client("sql", "sql|code="), behind(/^connect$/, client("sql", ""))),
});
