import { basename } from "../../base/paths.ts";
import type { Target } from "../../model/target.ts";
import { target, throwaway } from "./naming.ts";

/** Where a client connects to. The user and the password are left out. */
export interface Address {
  readonly host?: string | undefined;
  readonly database?: string | undefined;
}

const HOST_KEYS = ["host", "hostaddr", "server", "data source"];
const DATABASE_KEYS = ["dbname", "database", "databasename", "initial catalog"];
const PAIR = /(?:^|[\s;&?])((?:data |initial )?\w+) ?= ?('(?:[^'\\]|\\.)*'|"[^"]*"|[^\s;&]*)/gi;

/** `host=db dbname=shop`, `Server=db;Database=shop`, or the query of a URL. */
function readPairs(text: string): Address {
  const pairs = Array.from(text.matchAll(PAIR), ([, key = "", value = ""]) => ({ key: key.toLowerCase(), value }));
  const among = (keys: string[]) => pairs.findLast(({ key }) => keys.includes(key))?.value.replace(/['"]/g, "");
  return { host: among(HOST_KEYS), database: among(DATABASE_KEYS) };
}

/** `URL` would refuse what these clients take: several hosts, `tcp(db)`, and a password with a `/` or `#` in it. */
function readUrl(rest: string): Address {
  const [location = "", query = ""] = rest.split(/[?;](?=\w+=)(.*)/s);
  const [authority = "", ...path] = location.slice(location.lastIndexOf("@") + 1).split("/");
  const host = authority.replace(/^tcp\((.*)\)$/, "$1").replace(/:\d+(?=,|$)/g, "");
  // What is left of a password that the split has cut in two.
  if (/^[^[$]*:/.test(host)) return {};
  const inQuery = readPairs(query);
  return { host: inQuery.host ?? host, database: inQuery.database ?? path.at(-1) };
}

/** Undefined for text that is no URL or connection string. */
export function readAddress(text = ""): Address | undefined {
  if (/^(?:jdbc:)?(?:file|sqlite\w*):/.test(text)) return { database: basename(text.replace(/^\w+:|\?.*/g, "")) };
  const rest = /^[\w+:-]+:\/\/(.*)|^(.*@tcp\(.*)/s.exec(text);
  if (rest) return readUrl(rest[1] ?? rest[2] ?? "");
  return text.includes("=") ? readPairs(text) : undefined;
}

const DATABASE_URL = /(?:^|=)((?:jdbc:|db:|postgres|mysql|mariadb|mongodb|sqlserver|cockroach)[\w+:]*:\/\/.*)/s;

/** The URL of a database that is this word, or an option's value in it. */
export const addressIn = (word = ""): string | undefined => DATABASE_URL.exec(word)?.[1];

/** The host in `ssh://me@db:22`, `me@db` or `db:5432`. */
export const hostOf = (text: string | undefined): string | undefined =>
  text && (readAddress(text.includes("://") ? text : `any://${text}`)?.host || undefined);

const isTestDatabase = (name: string): boolean => /_test(?:\.(?:db|sqlite3?|duckdb))?$|^:memory:$/.test(name);

export function databaseAt({ host, database }: Address, ...others: (string | undefined)[]): Target | undefined {
  // A socket's folder names no machine, and Redis only numbers its databases.
  const parts = [host?.startsWith("/") ? undefined : host, /^\d+$/.test(database ?? "") ? undefined : database];
  return throwaway(target("database", parts, others), isTestDatabase(database ?? ""));
}
