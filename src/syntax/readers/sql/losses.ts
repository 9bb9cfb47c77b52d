import { type DataAction, type DataLoss, data } from "../action.ts";
import { choosesEveryRow } from "./conditions.ts";
import { nameAt, type SqlToken, skipAll, splitAt } from "./tokens.ts";

const DATABASE = ["DATABASE", "SCHEMA", "KEYSPACE", "TABLESPACE", "CATALOG", "NAMESPACE", "OWNED", "GRAPH"];
const TABLE = ["TABLE", "TABLES", "COLUMNFAMILY", "COLLECTION", "MEASUREMENT", "SERIES", "STREAM", "TOPIC"];
const OBJECT = [
  ["VIEW", "INDEX", "SEQUENCE", "FUNCTION", "PROC", "PROCEDURE", "TRIGGER", "TYPE"],
  ["DOMAIN", "EXTENSION", "USER", "ROLE", "LOGIN", "POLICY", "EVENT", "PUBLICATION"],
  ["SUBSCRIPTION", "DICTIONARY", "WAREHOUSE", "STAGE", "PIPE", "TASK", "SHARD"],
].flat();
const QUALIFIER = [
  ["MATERIALIZED", "FOREIGN", "EXTERNAL", "PLUGGABLE", "RETENTION"],
  ["DYNAMIC", "TRANSIENT", "UNIQUE", "UNLOGGED"],
].flat();
const BEFORE_NAME = [
  ["IF", "NOT", "EXISTS", "CONCURRENTLY", "BY", "ONLY", "TABLE", "TABLES"],
  ["FROM", "COLUMN", "LOW_PRIORITY", "QUICK", "IGNORE", "OR", "REPLACE"],
].flat();
/** What ALTER TABLE can drop without losing a value. */
const HOLDS_NO_DATA = [
  ["CONSTRAINT", "INDEX", "KEY", "PRIMARY", "FOREIGN", "UNIQUE", "CHECK"],
  ["DEFAULT", "NOT", "IDENTITY", "EXPRESSION", "PROJECTION", "SYSTEM", "PERIOD"],
].flat();

/** What one statement would destroy. */
export function lossesOf(statement: readonly SqlToken[]): DataAction[] {
  switch (statement[0]?.key) {
    case "DROP":
      return dropped(statement);
    case "TRUNCATE":
      return namesFrom(statement, 1).map((name) => data("truncate", name));
    case "DELETE":
      return deleted(statement);
    case "UPDATE":
      return updated(statement);
    case "ALTER": {
      const losses = altered(statement);
      return losses.length > 0 || statement[1]?.key === "SESSION" ? losses : [data("alter")];
    }
    case "CREATE":
      return statement.slice(1, 4).some(({ key }) => key === "TEMP" || key === "TEMPORARY") ? [] : [data("alter")];
    case "RENAME":
      return [data("alter")];
    case "REPLACE":
    case "MERGE":
      return statement[1]?.key === "INTO" ? [data("update-some", namesFrom(statement, 2)[0])] : [];
    case "INSERT":
      return statement.some(({ key }) => key === "UPDATE" || key === "OVERWRITE") ? [data("update-some")] : [];
    case "MATCH":
      return deletedNodes(statement);
    case "SHUTDOWN":
      return [data("shutdown")];
    case "RESET":
    case "PURGE":
      return ["MASTER", "BINARY"].includes(statement[1]?.key ?? "") ? [data("drop-object", "the binary logs")] : [];
    case "SELECT":
      return selected(statement);
    default:
      return [];
  }
}

/** The names in a list such as `IF EXISTS a, b.c`. */
export function namesFrom(statement: readonly SqlToken[], start: number): string[] {
  const list = statement.slice(skipAll(statement, start, BEFORE_NAME));
  return splitAt(list, ",").flatMap((item) => nameAt(item, 0)?.name ?? []);
}

function dropped(statement: readonly SqlToken[]): DataAction[] {
  const position = skipAll(statement, 1, QUALIFIER);
  const kind = statement[position]?.key ?? "";
  if (kind === "ALL" && statement[2]?.key === "OBJECTS") return [data("drop-database")];
  const loss = lossOfDropping(kind);
  return loss ? namesFrom(statement, position + 1).map((name) => data(loss, name)) : [];
}

/** What a condition on `pg_stat_activity` may say and still choose every other session. */
const ALL_BUT_OWN = /^(?:WHERE(?: PG_STAT_ACTIVITY \.)? PID (?:<>|!=|< >|! =) PG_BACKEND_PID \S*)?$/;

/** Postgres does some of its administration through functions. */
function selected(statement: readonly SqlToken[]): DataAction[] {
  const keys = statement.map(({ key }) => key);
  if (keys.includes("PG_DROP_REPLICATION_SLOT")) return [data("drop-object", "a replication slot")];
  const sessions = keys.indexOf("PG_STAT_ACTIVITY", keys.indexOf("FROM"));
  if (!keys.includes("PG_TERMINATE_BACKEND") || sessions < 0) return [];
  const takesAll =
    choosesEveryRow(statement.slice(sessions + 1)) || ALL_BUT_OWN.test(keys.slice(sessions + 1).join(" "));
  return takesAll ? [data("end-sessions")] : [];
}

function lossOfDropping(kind: string): DataLoss | undefined {
  if (DATABASE.includes(kind)) return "drop-database";
  if (TABLE.includes(kind)) return "drop-table";
  return OBJECT.includes(kind) ? "drop-object" : undefined;
}

function deleted(statement: readonly SqlToken[]): DataAction[] {
  const from = statement.findIndex((token) => token.key === "FROM");
  const table = nameAt(statement, skipAll(statement, Math.max(from, 1), BEFORE_NAME));
  // T-SQL and Oracle need no FROM, but in small letters that is JavaScript or gdb.
  if (!table || statement[1]?.key === "TOP" || (from < 0 && statement[0]?.text !== "DELETE")) return [];
  return [data(choosesEveryRow(statement.slice(table.end)) ? "delete-all" : "delete-some", table.name)];
}

function updated(statement: readonly SqlToken[]): DataAction[] {
  const table = nameAt(statement, skipAll(statement, 1, BEFORE_NAME));
  if (!table || statement[1]?.key === "TOP" || !statement.some((token) => token.key === "SET")) return [];
  return [data(choosesEveryRow(statement.slice(table.end)) ? "update-all" : "update-some", table.name)];
}

function altered(statement: readonly SqlToken[]): DataAction[] {
  const table = statement[1]?.key === "TABLE" ? nameAt(statement, skipAll(statement, 2, BEFORE_NAME)) : undefined;
  if (!table) return [];
  const changes = statement.slice(table.end);
  // ClickHouse spells its DELETE and UPDATE as ALTER TABLE.
  if (changes[0]?.key === "DELETE") return choosesEveryRow(changes) ? [data("delete-all", table.name)] : [];
  if (changes[0]?.key === "UPDATE") return choosesEveryRow(changes) ? [data("update-all", table.name)] : [];
  return changes.flatMap(({ key }, index) => {
    const what = changes[index + 1]?.key ?? "";
    if ((key !== "DROP" && key !== "TRUNCATE") || HOLDS_NO_DATA.includes(what)) return [];
    if (["PARTITION", "PART", "DETACHED"].includes(what)) return [data("truncate", `a partition of ${table.name}`)];
    const column = nameAt(changes, skipAll(changes, index + 1, BEFORE_NAME));
    return column ? [data("drop-column", `${table.name}.${column.name}`)] : [];
  });
}

/** Cypher: `MATCH (n) DETACH DELETE n`, with no properties or condition to narrow it. */
function deletedNodes(statement: readonly SqlToken[]): DataAction[] {
  const tokens = statement.flatMap((token) => [token, ...token.inner]);
  const deletes = tokens.some((token) => token.key === "DELETE") && !tokens.some((token) => token.key === "{");
  return deletes && choosesEveryRow(statement) ? [data("delete-all", "the graph")] : [];
}
