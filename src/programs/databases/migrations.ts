import { type Program, program } from "../../model/program.ts";
import { migrates, overwrites } from "../../model/subcommand.ts";
import type { ToolSettings } from "../../model/target.ts";
import type { Call } from "../../syntax/command.ts";
import type { OptionList } from "../../syntax/options.ts";
import { sqlBehind, statementsOf } from "../code-sources.ts";
import { type Application, application } from "../languages/application.ts";
import { USUAL_TASKS } from "../languages/tasks.ts";
import { behind } from "../operands.ts";
import { deletesHostedApp, deletesHostedData, resetsHostedData } from "../platforms/hosting.ts";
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

type Migrator = Application & Pick<Program, "style" | "runs" | "reaches" | "reachesIf">;

function migrator(names: readonly string[], options: OptionList, tool: Migrator) {
  const { subcommands, reaches } = application(tool);
  return program({ names, options, reaches, ...tool, subcommands });
}

const ON_NODE = { environment: ["NODE_ENV"], subcommands: USUAL_TASKS };
const SINGLE_DASH = { singleDash: true };

/** Tools that keep a database's schema up to date. */
export default [
  migrator(["prisma", "zenstack"], "schema= config=", {
    readsDotenv: true,
    urlVariables: prismaVariables,
    // A shadow database is emptied first, so it has to be one that was made for that.
    wipes: ["* migrate reset", "* migrate diff --shadow-database-url !--shadow-database-url=*shadow*"],
    forcesSchema: "* db push --force-reset|--accept-data-loss",
    subcommands: [
      migrates("* migrate dev|deploy|resolve !--create-only", "* db push"),
      overwrites("* db seed|execute"),
    ],
    runs: (call) => statementsOf("sql", behind(call, ["execute"], "file="), [], ["file"]),
  }),
  migrator(["drizzle-kit"], "config= url=", {
    ...ON_NODE,
    forcesSchema: "* push|push:* --force",
    subcommands: [migrates("* migrate|push|push:*")],
  }),
  migrator(["knex"], "env= knexfile= connection=", { ...ON_NODE, undoesAll: "* migrate:rollback --all" }),
  migrator(["sequelize", "sequelize-cli"], "env= url= config=", { ...ON_NODE, wipes: "* db:drop|db:migrate:undo:all" }),
  migrator(["typeorm", "typeorm-ts-node-commonjs", "typeorm-ts-node-esm"], "d|dataSource=", {
    ...ON_NODE,
    wipes: "* schema:drop",
  }),
  migrator(["mikro-orm"], "config=", {
    ...ON_NODE,
    wipes: ["* schema:drop => --dump", "* schema:fresh|migration:fresh"],
  }),
  migrator(["db-migrate"], "e|env= config=", { ...ON_NODE, wipes: "* drop|reset => --dry-run" }),
  migrator(["graphile-migrate"], "c|config=", { ...ON_NODE, wipes: "* reset" }),
  migrator(["alembic"], "c|config= n|name= x=", {
    environment: ["APP_ENV"],
    undoesAll: "* downgrade base => --sql",
    subcommands: [migrates("* upgrade|downgrade|stamp => --sql")],
  }),
  migrator(["yoyo"], "d|database= c|config=", { undoesAll: "* rollback --all|-a" }),
  migrator(["flyway"], "url= environment=", {
    wipes: "* ... clean",
    subcommands: [migrates("* ... migrate|undo|repair")],
    style: SINGLE_DASH,
  }),
  migrator(["liquibase"], "url=", {
    wipes: "* drop-all|dropall",
    subcommands: [migrates("* ... update|update-count|rollback|rollback-count")],
  }),
  migrator(["phinx"], "e|environment= c|configuration= t|target=", {
    undoesAll: "* rollback --target=0|--target=all => --dry-run|-x",
    subcommands: [migrates("* migrate|rollback => --dry-run|-x")],
  }),
  migrator(["diesel", "sqlx"], "D|database-url=", {
    readsDotenv: true,
    wipes: "* database|db reset|drop",
    undoesAll: ["diesel migration revert|redo --all|-a", "sqlx migrate revert --target-version=0 => --dry-run"],
    subcommands: [migrates("diesel migration run|revert|redo", "sqlx migrate run|revert => --dry-run")],
  }),
  migrator(["sea-orm-cli"], "u|database-url=", {
    wipes: "* migrate fresh|refresh|reset",
    subcommands: [migrates("* migrate up|down")],
  }),
  migrator(["dbmate"], "u|url=", {
    readsDotenv: true,
    wipes: "* drop",
    subcommands: [migrates("* up|down|migrate|rollback|load")],
  }),
  migrator(["goose"], "dir=", {
    undoesAll: ["* ... reset", "* ... down-to 0"],
    subcommands: [migrates("* ... up|up-to|up-by-one|down|down-to|redo")],
    style: SINGLE_DASH,
  }),
  migrator(["migrate"], "path= database= source=", {
    wipes: "* drop",
    undoesAll: ["* down --all", "* down $"],
    subcommands: [migrates("* up|down|goto|force")],
    style: SINGLE_DASH,
  }),
  migrator(["soda", "buffalo"], "e|env= c|config=", {
    environment: ["GO_ENV"],
    wipes: ["soda drop|reset", "buffalo pop|db drop|reset"],
  }),
  migrator(["tern"], "d|destination= c|config=", {
    undoesAll: "* migrate --destination=0",
    subcommands: [migrates("* migrate")],
  }),
  migrator(["atlas"], "env= u|url= c|config=", {
    wipes: "* schema clean => --dry-run",
    subcommands: [
      deletesHostedData("* <delete>", "* * <delete>", "* * search * delete", "except * migrate|schema"),
      migrates("* schema|migrate apply => --dry-run"),
    ],
    reachesIf: ifChanging,
  }),
  program({
    names: ["dbt"],
    options: "t|target= s|select=",
    subcommands: [overwrites("* run|build|seed")],
    reaches: ({ flags }, { spell }) => [target("environment", [spell(flags.value("target"))])],
  }),
  migrator(["sqitch"], "t|target=", { subcommands: [migrates("* deploy|revert|rebase")] }),
  migrator(["supabase"], "workdir= remote|db-url=", {
    wipes: "* db reset",
    subcommands: [
      resetsHostedData("* migration down"),
      deletesHostedApp("* <delete>", "* secrets unset", "* stop --no-backup"),
      migrates("* db push => --dry-run", "* migration up"),
    ],
    runs: sqlBehind("query"),
    reaches: connectsTo({ database: inOption("db-url") }),
  }),
];
