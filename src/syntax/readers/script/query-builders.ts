import { data } from "../action.ts";
import type { Library, Meaning } from "./language.ts";
import type { CodeReading } from "./program.ts";
import { named, UNKNOWN, type Value } from "./value.ts";

// Each later call adds to the name, so a statement with `.where` in its chain does not match.
const UNFILTERED = /^statement (delete|update) (\w+)(?:\.(?:set|values|returning|execute|run|execution_options))*$/;

const statement = (verb: string, table: string) => named(`statement ${verb} ${table.split(".").at(-1)}`);

/** Reports a built statement that is run with no condition. */
export function runStatement({ name }: Value, program: CodeReading): void {
  const [, verb, table] = UNFILTERED.exec(name) ?? [];
  if (verb) program.add(data(verb === "delete" ? "delete-all" : "update-all", table));
}

const ofModel =
  (verb: string): Meaning =>
  ({ args: [model = UNKNOWN] }) =>
    /(?:^|\.)[A-Z]\w*$/.test(model.name) ? statement(verb, model.name) : undefined;

/** SQLAlchemy: `delete(User)` */
export const pythonBuilders: Library = () => ({
  "delete sqlalchemy.delete sa.delete sqlmodel.delete": ofModel("delete"),
  "update sqlalchemy.update sa.update sqlmodel.update": ofModel("update"),
});

// A key-value store has `db.delete(key)` too, so the argument must be named like a table.
const TABLE = /(?:^|\.)(?!\w*(?:[kK]eys|[iI]ds|[oO]ptions|params|args)$)\w+(?:s|Table)$|schema\.\w+$/;

const ofTable =
  (verb: string): Meaning =>
  ({ receiver, args: [table = UNKNOWN, other] }) =>
    /(?:^|\.)(?:db|tx|drizzle)$/.test(receiver.name) && !other && TABLE.test(table.name)
      ? statement(verb, table.name)
      : undefined;

/** Drizzle's `db.delete(users)` and Kysely's `db.deleteFrom("users")` */
export const javascriptBuilders: Library = () => ({
  ".delete": ofTable("delete"),
  ".update": ofTable("update"),
  ".deleteFrom": ({ args: [table = UNKNOWN] }) => statement("delete", table.text),
  ".updateTable": ({ args: [table = UNKNOWN] }) => statement("update", table.text),
});
