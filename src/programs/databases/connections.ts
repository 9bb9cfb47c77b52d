import { textAt } from "../../base/parsed.ts";
import { basename } from "../../base/paths.ts";
import type { Reached, Targeting, ToolSettings } from "../../model/target.ts";
import type { Call } from "../../syntax/command.ts";
import type { Word } from "../../syntax/shell/word.ts";
import { type Address, addressIn, databaseAt, hostOf, readAddress } from "../targets/addresses.ts";
import { throwaway } from "../targets/naming.ts";

/** `USE shop`, `\c shop` and their kin. */
const SWITCH = /(?:(?:^|[;\s])(?:use|\\c|\\connect|\.open|attach(?: database)?) +|getSiblingDB\()["'`]?([\w./$-]+)/gi;

/** The databases that a client's statements move on to. */
const switchedInCode = ({ invocation: { args, stdin } }: Call): string[] =>
  [...args, stdin].flatMap((code) => Array.from(code?.text?.matchAll(SWITCH) ?? [], ([, name = ""]) => name));

/** Statements are spared only if every database that they visit is disposable. */
const dearestFirst = (visited: Reached): Reached =>
  visited.toSorted((a, b) => Number(a?.isThrowaway ?? false) - Number(b?.isThrowaway ?? false));

interface Connection {
  /** The option that names the server. */
  readonly host?: string;
  /** The word that holds a database's name or address. */
  readonly database?: (call: Call) => Word | undefined;
  /** Where it connects if the line does not say. */
  readonly usually?: (settings: ToolSettings, call: Call) => Address | Promise<Address>;
  /** It works on the server, whichever database it connects to. */
  readonly isServerWide?: (call: Call) => boolean;
}

export const connectsTo =
  ({ host: hostOption = "host", database: named, usually, isServerWide }: Connection): Targeting["reaches"] =>
  async (call, settings) => {
    // An option that we do not know may hold the address.
    const anywhere = call.invocation.args.map((word) => addressIn(settings.spell(word))).find(Boolean);
    const text = settings.spell(named?.(call)) ?? anywhere;
    const given = readAddress(text) ?? { database: text };
    const usual = await usually?.(settings, call);
    const host = given.host || hostOf(settings.spell(call.flags.value(hostOption))) || usual?.host;
    const database = isServerWide?.(call) ? undefined : given.database || usual?.database;
    return dearestFirst([database, ...switchedInCode(call)].map((each) => databaseAt({ host, database: each })));
  };

const databaseIn = (file: string) => databaseAt({ database: basename(file) });

/** Setting up a schema often starts with dropping it. Drops alone are meant for a database that exists somewhere. */
function createsTables({ invocation: { args, stdin } }: Call, settings: ToolSettings): boolean {
  const files = (stdin?.files ?? []).map((file) => settings.text(file.text));
  return [...args.map(({ text }) => text), stdin?.text, ...files].some((code = "") =>
    /\bcreate\s+table\b|^\.read /im.test(code),
  );
}

/** A file that the client is about to make holds nothing yet. An address such as `file:a.db` is no path. */
export const opensFile: Targeting["reaches"] = (call, settings) => {
  const file = settings.spell(call.operands[0]) ?? "";
  const isNew = /^[\w ./-]+$/.test(file) && settings.isAbsent(file) && createsTables(call, settings);
  return dearestFirst([
    isNew ? throwaway(databaseIn(file)) : databaseIn(file),
    ...switchedInCode(call).map(databaseIn),
  ]);
};

export const inOption =
  (...options: string[]) =>
  ({ flags }: Call): Word | undefined =>
    flags.values(...options).at(-1);

export const inOptionOrOperand =
  (option: string) =>
  ({ flags, operands }: Call): Word | undefined =>
    flags.value(option) ?? operands[0];

export async function postgresDefaults(settings: ToolSettings, { invocation }: Call): Promise<Address> {
  const { variable } = settings;
  const inArguments = invocation.args.map(({ text }) => /(?:^|[\s?&])service=([\w.-]+)/.exec(text)?.[1]).find(Boolean);
  const service = inArguments ?? variable("PGSERVICE");
  const file =
    service && (await settings.parsed(variable("PGSERVICEFILE") ?? `${settings.home}/.pg_service.conf`, "ini"));
  return {
    host: service ? (textAt(file, service, "host") ?? service) : (variable("PGHOST") ?? variable("PGHOSTADDR")),
    database: textAt(file, service ?? "", "dbname") ?? variable("PGDATABASE"),
  };
}

export async function mysqlDefaults(settings: ToolSettings, { flags }: Call): Promise<Address> {
  const login = settings.spell(flags.value("login-path"));
  if (login) return { host: login };
  const path =
    settings.spell(flags.value("defaults-file") ?? flags.value("defaults-extra-file")) ?? `${settings.home}/.my.cnf`;
  const file = flags.all.some(({ spelling }) => spelling === "no-defaults") ? {} : await settings.parsed(path, "ini");
  const setting = (key: string) => textAt(file, "mysql", key) ?? textAt(file, "client", key);
  return { host: setting("host") ?? settings.variable("MYSQL_HOST"), database: setting("database") };
}

export const POSTGRES_OPTIONS = "h|host= p|port= U|username= d|dbname= maintenance-db= -efiwW";
export const MYSQL_OPTIONS =
  "h|host= P|port= u|user= p|password=? S|socket= login-path= defaults-file= defaults-extra-file= -ABfNrstvX";
export const MONGO_OPTIONS = "host= port= u|username= p|password= authenticationDatabase=";
