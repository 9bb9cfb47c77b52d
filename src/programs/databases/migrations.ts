import { type Program, program } from "../../model/program.ts";
import type { ToolSettings } from "../../model/target.ts";
import type { Call } from "../../syntax/command.ts";
import type { OptionList } from "../../syntax/options.ts";
import { sqlInAnyArgument, statementsOf } from "../code-sources.ts";
import { type Application, application } from "../languages/application.ts";
import { USUAL_TASKS } from "../languages/tasks.ts";
import { behind, hasArgument } from "../operands.ts";
import { ifChanging, target } from "../targets/naming.ts";
import { connectsTo, inOption } from "./connections.ts";

/** The variables that a Prisma schema takes its database from. Migrations use `directUrl`, if there is one. */
function prismaVariables({ flags }: Call, settings: ToolSettings): string[] {
  const given = settings.spell(flags.value("schema"));
  const paths = given ? [given] : ["prisma/schema.prisma", "schema.prisma", "prisma/schema/schema.prisma"];
  const schema = paths.map(settings.text).find(Boolean) ?? "";
  const named = (key: string) =>
    new RegExp(`^[ \\t]*${key}[ \\t]*=[ \\t]*env\\("(\\w+)"\\)`, "m").exec(schema)?.[1] ?? [];
  const names = [named("directUrl"), named("url")].flat();
  return names.length > 0 ? names : ["DATABASE_URL"];
}

const migrator = (names: readonly string[], options: OptionList, tool: Application, more?: Partial<Program>) =>
  program({ names, options, ...application(tool), ...more });

const ON_NODE = { environment: ["NODE_ENV"], changes: USUAL_TASKS };
const SINGLE_DASH = { style: { singleDash: true } };

/** Tools that keep a database's schema up to date. */
export default [
  migrator(
    ["prisma", "zenstack"],
    "schema= config=",
    {
      readsDotenv: true,
      urlVariables: prismaVariables,
      // A shadow database is emptied first, so it has to be one that was made for that.
      wipes: "* migrate reset\n* migrate diff --shadow-database-url !--shadow-database-url=*shadow*",
      forcesSchema: "* db push --force-reset|--accept-data-loss",
      changes: { migrate: "* migrate dev|deploy|resolve !--create-only\n* db push", overwrite: "* db seed|execute" },
    },
    { runs: (call) => statementsOf("sql", behind(call, ["execute"], "file="), [], ["file"]) },
  ),
  migrator(["drizzle-kit"], "config= url=", {
    ...ON_NODE,
    forcesSchema: "* push|push:* --force",
    changes: { migrate: "* migrate|push|push:*" },
  }),
  migrator(["knex"], "env= knexfile= connection=", { ...ON_NODE, undoesAll: "* migrate:rollback --all" }),
  migrator(["sequelize", "sequelize-cli"], "env= url= config=", { ...ON_NODE, wipes: "* db:drop|db:migrate:undo:all" }),
  migrator(["typeorm", "typeorm-ts-node-commonjs", "typeorm-ts-node-esm"], "d|dataSource=", {
    ...ON_NODE,
    wipes: "* schema:drop",
  }),
  migrator(["mikro-orm"], "config=", { ...ON_NODE, wipes: "* schema:drop => --dump\n* schema:fresh|migration:fresh" }),
  migrator(["db-migrate"], "e|env= config=", { ...ON_NODE, wipes: "* drop|reset => --dry-run" }),
  migrator(["graphile-migrate"], "c|config=", { ...ON_NODE, wipes: "* reset" }),
  migrator(["alembic"], "c|config= n|name= x=", {
    environment: ["APP_ENV"],
    undoesAll: "* downgrade base => --sql",
    changes: { migrate: "* upgrade|downgrade|stamp => --sql" },
  }),
  migrator(["yoyo"], "d|database= c|config=", { undoesAll: "* rollback --all|-a" }),
  migrator(
    ["flyway"],
    "url= environment=",
    { wipes: "* ... clean", changes: { migrate: "* ... migrate|undo|repair" } },
    SINGLE_DASH,
  ),
  migrator(["liquibase"], "url=", {
    wipes: "* drop-all|dropall",
    changes: { migrate: "* ... update|update-count|rollback|rollback-count" },
  }),
  migrator(["phinx"], "e|environment= c|configuration= t|target=", {
    undoesAll: "* rollback --target=0|--target=all => --dry-run|-x",
    changes: { migrate: "* migrate|rollback => --dry-run|-x" },
  }),
  migrator(["diesel", "sqlx"], "D|database-url=", {
    readsDotenv: true,
    wipes: "* database|db reset|drop",
    undoesAll: "diesel migration revert|redo --all|-a\nsqlx migrate revert --target-version=0 => --dry-run",
    changes: { migrate: "diesel migration run|revert|redo\nsqlx migrate run|revert => --dry-run" },
  }),
  migrator(["sea-orm-cli"], "u|database-url=", {
    wipes: "* migrate fresh|refresh|reset",
    changes: { migrate: "* migrate up|down" },
  }),
  migrator(["dbmate"], "u|url=", {
    readsDotenv: true,
    wipes: "* drop",
    changes: { migrate: "* up|down|migrate|rollback|load" },
  }),
  migrator(
    ["goose"],
    "dir=",
    { undoesAll: "* ... reset\n* ... down-to 0", changes: { migrate: "* ... up|up-to|up-by-one|down|down-to|redo" } },
    SINGLE_DASH,
  ),
  migrator(
    ["migrate"],
    "path= database= source=",
    { wipes: "* drop", undoesAll: "* down --all\n* down $", changes: { migrate: "* up|down|goto|force" } },
    SINGLE_DASH,
  ),
  migrator(["soda", "buffalo"], "e|env= c|config=", {
    environment: ["GO_ENV"],
    wipes: "soda drop|reset\nbuffalo pop|db drop|reset",
  }),
  migrator(["tern"], "d|destination= c|config=", {
    undoesAll: "* migrate --destination=0",
    changes: { migrate: "* migrate" },
  }),
  migrator(
    ["atlas"],
    "env= u|url= c|config=",
    { wipes: "* schema clean => --dry-run", changes: { migrate: "* schema|migrate apply => --dry-run" } },
    { reachesIf: ifChanging },
  ),
  program({
    names: ["dbt"],
    options: "t|target= s|select=",
    changes: { overwrite: "* run|build|seed" },
    reaches: ({ flags }, { spell }) => [target("environment", [spell(flags.value("target"))])],
  }),
  migrator(["sqitch"], "t|target=", { changes: { migrate: "* deploy|revert|rebase" } }),
  migrator(
    ["supabase"],
    "workdir= db-url=",
    { wipes: "* db reset", changes: { migrate: "* db push => --dry-run\n* migration up" } },
    {
      runs: (call) => (hasArgument(call, "query") ? sqlInAnyArgument(call) : []),
      reaches: connectsTo({ database: inOption("db-url") }),
    },
  ),
];
