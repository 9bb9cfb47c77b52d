import { type DataLoss, data } from "../action.ts";
import { readRedisCommand } from "../redis.ts";
import { readSql } from "../sql/read.ts";
import { isSql } from "../sql/recognise.ts";
import type { CodeCall, Library, Meaning } from "./language.ts";
import { firstArgument } from "./meanings.ts";
import type { CodeReading } from "./program.ts";
import { runStatement } from "./query-builders.ts";
import { flatten, isEmpty, isTrue, named, UNKNOWN, type Value } from "./value.ts";

const IN_MEMORY = "in-memory";
const DATABASE_HANDLE = /(?:^|[.$_])(?:db|database|col|coll|collection|__table__)\.|mongo|sequelize/i;
const ALL_ROWS = "all-rows";
/** Chains that have narrowed nothing yet. */
const WHOLE_TABLE = /\.objects(?:\.all)?$|^all-rows\.[^.]*$|^[A-Z]\w*\.(?:query|all(?:\.each)?)$/;
/** An Active Record or Eloquent model, rather than a relation. */
const MODEL = /^(?:[A-Z]\w*\.)*[A-Z]\w*(?:\.all|\.unscoped)?$/;
/** Rows that a query has chosen. */
const ROWS = /\.(?:objects|where|find|find_by|query)\b|^[A-Z]\w*\.(?:first|last)\./;
/** Names of regular expressions, which have an `exec` too. */
const REGEX = /^re$|regex|pattern$/i;
const NOT_A_NAME = ["db", "objects", "all", "each", "query", "unscoped", "__table__", ""];

/** A meaning that reports `loss` when the call passes the test. */
function loses(loss: DataLoss, when: (call: CodeCall) => boolean = () => true): Meaning {
  return (call, program) => {
    const object = call.receiver.name.split(".").findLast((part) => !NOT_A_NAME.includes(part));
    const isAboutTable = loss !== "drop-database" && loss !== "flush" && loss !== "shutdown";
    if (when(call) && !call.name.startsWith(IN_MEMORY)) program.add(data(loss, isAboutTable ? object : undefined));
    return undefined;
  };
}

/** The same for a call that deletes or updates rows: all of them if it passes the test, and else some. */
const changesRows =
  (verb: "delete" | "update", takesAll: (call: CodeCall) => boolean): Meaning =>
  (call, program) =>
    takesAll(call) ? loses(`${verb}-all`)(call, program) : loses(`${verb}-some`, onRows)(call, program);

const onRows = ({ name }: CodeCall) => ROWS.test(name) || DATABASE_HANDLE.test(name);
const hasNoArguments = ({ args, options }: CodeCall) => args.length === 0 && options.size === 0;
const onWholeTable = ({ receiver }: CodeCall) => WHOLE_TABLE.test(receiver.name);
const onModel = ({ receiver }: CodeCall) => MODEL.test(receiver.name);
const onDatabase = ({ name }: CodeCall) => DATABASE_HANDLE.test(name);

function hasNoFilter(call: CodeCall): boolean {
  const filter = call.options.get("where") ?? call.options.get("filter") ?? call.args[0];
  return filter ? isEmpty(filter) : hasNoArguments(call);
}

const sql: Meaning = ({ name, args: [statement = UNKNOWN] }, program) => {
  if (name.startsWith(IN_MEMORY)) return undefined;
  runStatement(statement, program);
  return program.add(flatten([statement]).flatMap((each) => readSql(each.text, program.tablesCreated)));
};

/** For method names that much else than a database has. */
const perhapsSql: Meaning = (call, program) =>
  isSql(call.args[0]?.text.trim() ?? "") && !REGEX.test(call.receiver.name) ? sql(call, program) : undefined;

const mongoCommand: Meaning = ({ args: [command], options }, program) => {
  const name = options.keys().next().value ?? command?.text;
  if (name === "drop") program.add(data("drop-table", options.get(name)?.text));
  if (name === "dropDatabase") program.add(data("drop-database"));
  return name === "shutdown" ? program.add(data("shutdown")) : undefined;
};

const dropNamed =
  (loss: DataLoss): Meaning =>
  ({ args: [name] }, program) =>
    program.add(data(loss, name?.text));

const isInMemory = (location: Value | undefined) =>
  /:memory:|^sqlite:\/\/$|\/tmp\/tmp\uE000/.test(location?.text ?? "");

/** An ORM's models use the databases that it was set up with, with no handle that we could follow. */
function setsUpOrm(locations: readonly (Value | undefined)[], program: CodeReading): Value | undefined {
  for (const location of locations) program.databasesInMemory.push(isInMemory(location));
  return locations.every(isInMemory) ? named(IN_MEMORY) : undefined;
}

const connectsToServer: Meaning = ({ name }, program) => {
  // A signal or an engine is connected with no address.
  if (!name.startsWith(IN_MEMORY) && !/signal|(?:pre|post)_\w+\.connect$/.test(name))
    program.databasesInMemory.push(false);
  return undefined;
};

/** Database drivers and ORMs. Their method names are distinctive enough to serve every language. */
export const databaseLibrary: Library = () => ({
  ".execute .executescript .executemany .exec_driver_sql .sql sql .$executeRaw": sql,
  ".exec .run .prepare .raw .do .unsafe": perhapsSql,
  ".$executeRawUnsafe .$queryRawUnsafe DB.statement DB.unprepared DB.delete DB.update mysqli.query": sql,
  "text sqlalchemy.text": firstArgument,
  // SQLAlchemy's takes a model, and every other takes SQL.
  ".query": (call, program) =>
    /^[A-Z]\w*$|\.[A-Z]\w*$/.test(call.args[0]?.name ?? "") && /session/i.test(call.name)
      ? named(`${ALL_ROWS}.${call.args[0]?.name.split(".").at(-1)}`)
      : perhapsSql(call, program),
  "DB.table knex": ({ args: [table = UNKNOWN] }) => named(`${ALL_ROWS}.${table.text}`),
  ".getCollection .get_collection .collection": ({ args: [collection = UNKNOWN] }) => named(`db.${collection.text}`),
  "sqlite3.connect duckdb.connect Database .Database .DatabaseSync DatabaseSync better-sqlite3 PDO": (call, program) =>
    !call.args[0] || isInMemory(call.args[0]) ? named(IN_MEMORY) : connectsToServer(call, program),
  ".connect .createConnection .createPool .createClient MongoClient .MongoClient Redis .Redis .from_url":
    connectsToServer,
  "create_engine .create_engine Sequelize .Sequelize SqliteDatabase .SqliteDatabase .establish_connection": (
    { args, options },
    program,
  ) => setsUpOrm([options.get("storage") ?? options.get("database") ?? args[0]], program),
  "settings.configure django.conf.settings.configure": ({ options }, program) => {
    const databases = [...(options.get("DATABASES")?.fields?.values() ?? [])];
    return setsUpOrm(
      databases.map(({ fields }) => fields?.get("NAME")),
      program,
    );
  },

  ".dropDatabase .drop_database .drop_all .dropAllTables .dropAllSchemas": loses(
    "drop-database",
    ({ args, options }) => ![...args, ...options.values()].some((arg) => arg.name === IN_MEMORY),
  ),
  ".sync": loses("drop-database", (call) => onDatabase(call) && call.options.get("force")?.name === "true"),
  ".drop": loses("drop-table", (call) => onDatabase(call) && (hasNoArguments(call) || call.name.includes("__table__"))),
  ".drop_collection .dropCollection .drop_table .dropTable .dropTableIfExists Schema.drop Schema.dropIfExists":
    dropNamed("drop-table"),
  ".dropUser .dropRole": dropNamed("drop-object"),
  ".dropAllUsers .dropAllRoles .dropIndexes .drop_indexes": loses("drop-object"),
  ".truncate": loses("truncate", (call) => hasNoArguments(call) && (onModel(call) || onWholeTable(call))),

  ".deleteMany .delete_many": changesRows("delete", hasNoFilter),
  ".remove": changesRows("delete", (call) => onDatabase(call) && call.args.length === 1 && hasNoFilter(call)),
  ".delete .del .forceDelete": changesRows("delete", (call) => onWholeTable(call) && call.args.length === 0),
  ".delete_all .destroy_all": changesRows("delete", (call) => onModel(call) && hasNoArguments(call)),
  ".destroy": changesRows(
    "delete",
    (call) => onModel(call) && (call.options.has("truncate") || (call.options.has("where") && hasNoFilter(call))),
  ),
  ".updateMany .update_many": changesRows(
    "update",
    (call) => hasNoFilter(call) || (call.args.length === 1 && call.options.has("data") && !call.options.has("where")),
  ),
  ".update": changesRows(
    "update",
    (call) =>
      (onWholeTable(call) && !call.options.has("where")) || (isTrue(call.options.get("multi")) && hasNoFilter(call)),
  ),
  ".update_all": changesRows("update", onModel),

  ".deleteOne .delete_one .findOneAndDelete .destroy!": loses("delete-some", onRows),
  ".updateOne .update_one .replaceOne .replace_one .findOneAndUpdate .update!": loses("update-some", onRows),
  ".dropIndex .dropIndexes .renameCollection": loses("alter"),

  ".runCommand .adminCommand .command": mongoCommand,
  ".shutdownServer": loses("shutdown"),
  ".flushall .flushdb .flushDb .flushDB": loses("flush"),
  // Caches within the process, and fake timers, have one too.
  ".flushAll": loses("flush", ({ name }) => /redis|valkey|client|^r\./i.test(name)),
  ".execute_command .sendCommand": ({ args }, program) =>
    program.add(readRedisCommand(flatten(args).map((arg) => arg.text)) ?? []),
});
