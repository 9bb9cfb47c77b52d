import { type DataLoss, data } from "../action.ts";
import { readRedisCommand } from "../redis.ts";
import { readSql } from "../sql/read.ts";
import { isSql } from "../sql/recognise.ts";
import type { CodeCall, Library, Meaning } from "./dialect.ts";
import { firstArgument } from "./meanings.ts";
import { runStatement } from "./query-builders.ts";
import { flatten, isEmpty, isTrue, named, UNKNOWN } from "./value.ts";

const IN_MEMORY = "in-memory";
const DATABASE_HANDLE = /(?:^|[.$_])(?:db|database|col|coll|collection|__table__)\.|mongo|sequelize/i;
const ALL_ROWS = "all-rows";
/** Chains that have narrowed nothing yet. */
const WHOLE_TABLE = /\.objects(?:\.all)?$|^all-rows\.[^.]*$|^[A-Z]\w*\.(?:query|all(?:\.each)?)$/;
/** An Active Record or Eloquent model, rather than a relation. */
const MODEL = /^(?:[A-Z]\w*\.)*[A-Z]\w*(?:\.all|\.unscoped)?$/;
/** It has an `exec` too. */
const REGEX = /^re$|regex|pattern$/i;
const NOT_A_NAME = /^(?:db|objects|all|each|query|unscoped|__table__|)$/;

/** A meaning that reports `loss` when the call passes the test. */
function loses(loss: DataLoss, when: (call: CodeCall) => boolean = () => true): Meaning {
  return (call, program) => {
    const object = call.receiver.name.split(".").findLast((part) => !NOT_A_NAME.test(part));
    const isAboutTable = loss !== "drop-database" && loss !== "flush" && loss !== "shutdown";
    if (when(call) && !call.name.startsWith(IN_MEMORY)) program.add(data(loss, isAboutTable ? object : undefined));
    return undefined;
  };
}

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
  "sqlite3.connect duckdb.connect sqlalchemy.create_engine create_engine Database .Database .DatabaseSync DatabaseSync better-sqlite3 PDO":
    ({ args: [location] }) =>
      !location || /:memory:|^sqlite:\/\/$|\/tmp\/tmp\uE000/.test(location.text) ? named(IN_MEMORY) : undefined,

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

  ".deleteMany .delete_many": loses("delete-all", hasNoFilter),
  ".remove": loses("delete-all", (call) => onDatabase(call) && call.args.length === 1 && hasNoFilter(call)),
  ".delete .del .forceDelete": loses("delete-all", (call) => onWholeTable(call) && call.args.length === 0),
  ".delete_all .destroy_all": loses("delete-all", (call) => onModel(call) && hasNoArguments(call)),
  ".destroy": loses(
    "delete-all",
    (call) => onModel(call) && (call.options.has("truncate") || (call.options.has("where") && hasNoFilter(call))),
  ),
  ".updateMany .update_many": loses(
    "update-all",
    (call) => hasNoFilter(call) || (call.args.length === 1 && call.options.has("data") && !call.options.has("where")),
  ),
  ".update": loses(
    "update-all",
    (call) =>
      (onWholeTable(call) && !call.options.has("where")) || (isTrue(call.options.get("multi")) && hasNoFilter(call)),
  ),
  ".update_all": loses("update-all", onModel),

  ".runCommand .adminCommand .command": mongoCommand,
  ".shutdownServer": loses("shutdown"),
  ".flushall .flushdb .flushDb .flushDB": loses("flush"),
  // Caches within the process, and fake timers, have one too.
  ".flushAll": loses("flush", ({ name }) => /redis|valkey|client|^r\./i.test(name)),
  ".execute_command .sendCommand": ({ args }, program) =>
    program.add(readRedisCommand(flatten(args).map((arg) => arg.text)) ?? []),
});
