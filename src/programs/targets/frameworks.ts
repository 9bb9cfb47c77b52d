import { type Call, command, parseCall } from "../../syntax/command.ts";
import { basename } from "../../syntax/shell/word.ts";
import { readAddress } from "./addresses.ts";
import { changeBy } from "./changes.ts";
import { databaseAt } from "./databases.ts";
import type { Reached, Tool, ToolSettings } from "./tool.ts";
import { hint, startedBy, target, textAt } from "./tool.ts";

const URL_VARIABLES = [
  ["DATABASE_URL", "DB_URL", "MONGODB_URI", "MONGO_URL", "SQLALCHEMY_DATABASE_URI"],
  ["SPRING_DATASOURCE_URL", "FLYWAY_URL", "GOOSE_DBSTRING"],
];

/** How an application finds its database. */
interface Framework extends Omit<Tool, "reaches"> {
  /** The variables that name its environment. The option `env` goes before them. */
  readonly environment?: readonly string[];
  /** It is sure to read `.env`, and the variables of `urlVariables`. For the others that is a guess. */
  readonly readsDotenv?: boolean;
  readonly urlVariables?: (call: Call, settings: ToolSettings) => readonly string[];
}

/** The environment whose variables a wrapper hands to the command: `doppler run -c prd -- ...`. */
function injectedEnvironment({ invocation }: Call, { spell }: ToolSettings): string | undefined {
  const names = ["doppler", "infisical", "railway", "dotenv", "dotenvx", "env-cmd", "op"];
  const wrapper = startedBy(invocation, names);
  const call = wrapper && parseCall(command(names, "c|config|e|env|environment|f|env-file="), wrapper);
  const name = spell(call?.flags.values("env")[0]);
  return name && basename(name);
}

/** The files of variables that apply, the strongest first. Tests that have a file of their own are taken to use it. */
function dotenvFiles(environment: string | undefined, isTest: boolean, settings: ToolSettings): string[] {
  const forTests = [".env.test.local", ".env.test", ".env.testing"].filter((path) => isTest && settings.text(path));
  if (forTests.length > 0) return forTests;
  if (isTest && /^\s*<(?:env|server) name="DB_/m.test(settings.text("phpunit.xml") ?? "")) return [];
  const own = environment ? [`.env.${environment}.local`, `.env.${environment}`] : [];
  return [...own, ".env.local", ".env", "prisma/.env"];
}

/** Looks a variable up as the application would: in its environment, then in these files. */
async function variablesWith(files: readonly string[], settings: ToolSettings) {
  const parsed = await Promise.all(files.map((path) => settings.parsed(path, "dotenv")));
  const plain = (name: string) => settings.variable(name) ?? parsed.map((file) => textAt(file, name)).find(Boolean);
  return (name: string) => plain(name)?.replace(/\$\{(\w+)\}/g, (whole, inner) => plain(inner) ?? whole);
}

async function reachedBy(framework: Framework, call: Call, settings: ToolSettings): Promise<Reached> {
  const { flags, operands, invocation } = call;
  const { environment: environmentVariables = [], readsDotenv, urlVariables } = framework;
  // Rake and make take variables as operands.
  const inOperands = (name: string) =>
    operands.find(({ text }) => text.startsWith(`${name}=`))?.text.slice(name.length + 1);
  const chosen =
    settings.spell(flags.value("env")) ??
    environmentVariables.map((name) => inOperands(name) ?? settings.variable(name)).find(Boolean);
  const isTest = changeBy(framework, call)?.change === "test" || /^test(?:ing)?$/.test(chosen ?? "");
  const injected = injectedEnvironment(call, settings);
  const files = dotenvFiles(chosen, isTest, settings);
  // Which of several files wins differs between frameworks, so only a lone `.env` is sure.
  const isSure = readsDotenv && !injected && !isTest && files.every((path) => path === ".env" || !settings.text(path));
  const variable = await variablesWith(isSure || settings.isGuessing ? files : [], settings);

  const names = [...(isTest ? ["TEST_DATABASE_URL"] : []), ...(urlVariables?.(call, settings) ?? URL_VARIABLES.flat())];
  const inArguments = invocation.args
    .map(settings.spell)
    .map((text) => DATABASE_URL.exec(text ?? "")?.[1])
    .find(Boolean);
  const url =
    inArguments ??
    settings.spell(flags.value("url")) ??
    names.map((name) => inOperands(name) ?? variable(name)).find(Boolean);
  const database = url
    ? databaseAt(readAddress(url) ?? { database: url.startsWith("$") ? url : undefined })
    : databaseAt({ host: variable("DB_HOST"), database: variable("DB_DATABASE") ?? variable("DB_NAME") });
  // Test runners choose their environment themselves, unless they are told one.
  const environment = chosen ?? (isTest ? undefined : environmentVariables.map(variable).find(Boolean));
  const others = [target("environment", [environment]), hint(target("environment", [injected]))];
  return [injected ? hint(database) : database, ...others];
}

const DATABASE_URL = /(?:^|=)((?:jdbc:|postgres|mysql|mariadb|mongodb|sqlserver|cockroach)[\w+:]*:\/\/.*)/s;

const framework = (description: Framework): Tool => ({
  ...description,
  options: `e|env|environment|settings= url|database-url|connection= ${description.options ?? ""}`,
  reaches: (call, settings) => reachedBy(description, call, settings),
});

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

/** Tasks and subcommands, as most tools name them. */
const WIPES =
  "db:drop*|db:reset*|db:purge*|db:wipe|db:truncate*|db-drop|db-reset|reset-db|reset:db|ecto.drop|ecto.reset";
const MIGRATES = `migrate|migrate:*|migrate-*|db:migrate*|db-migrate|db:push|db:rollback*|db:schema:load|db:setup|db:prepare|\
migration:run|migration:revert|migration:rollback|migration:up|migration:down|migration:fresh|migration:refresh|\
migration:reset|ecto.migrate|ecto.rollback|ecto.setup|*:migrate|flywaymigrate|schema:sync|schema:update`;
const SEEDS = "seed|db:seed*|db-seed|seed:run|loaddata|*:fixtures:load";
const TESTS = "test|t|tests|test:*|test-*|spec|e2e";
const ONLY_LOOKS = `
  * ... *:status|*:list|*:make|*:create|*:generate|*:new|*:version|*:currentversion|*:test|db:test:*|test:lint|test:types
  * generate|g|install|add|remove|help
  * --plan|--check|--sql|--dump-sql|--create-only|--collect-only|--co|--list*|--no-run|--version|--tasks`;

const TASKS: Tool["changes"] = {
  delete: `* ... ${WIPES}`,
  migrate: `* ... ${MIGRATES}`,
  overwrite: `* ... ${SEEDS}`,
  test: `* ${TESTS}\n* run|run-script ${TESTS}`,
};

export const FRAMEWORK_TOOLS: readonly Tool[] = [
  framework({
    names: "rails rake",
    environment: ["RAILS_ENV", "RACK_ENV"],
    changes: TASKS,
    except: `${ONLY_LOOKS}\n* -T`,
  }),
  framework({ names: "rspec cucumber", options: "e|example=", environment: ["RAILS_ENV"], changes: { test: "*" } }),
  framework({ names: "mix", environment: ["MIX_ENV"], changes: TASKS, except: ONLY_LOOKS, hasOtherUses: true }),
  framework({
    names: "artisan console doctrine doctrine-migrations",
    environment: ["APP_ENV"],
    readsDotenv: true,
    changes: { ...TASKS, stop: "artisan down", migrate: `* ${MIGRATES}|d:m:m|*:schema:update|*:migrations:execute` },
    except: ONLY_LOOKS,
  }),
  framework({
    names: "manage.py django-admin",
    options: "database=",
    environment: ["DJANGO_SETTINGS_MODULE"],
    changes: { ...TASKS, delete: "* flush|reset_db" },
    except: ONLY_LOOKS,
  }),
  framework({
    names: "prisma",
    options: "schema=",
    readsDotenv: true,
    urlVariables: prismaVariables,
    changes: {
      delete: "* migrate reset",
      migrate: "* migrate dev|deploy|resolve\n* db push",
      overwrite: "* db seed|execute",
    },
    except: ONLY_LOOKS,
  }),
  framework({
    names:
      "knex sequelize sequelize-cli typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm mikro-orm drizzle-kit ace",
    options: "d|dataSource= knexfile=",
    environment: ["NODE_ENV"],
    changes: { ...TASKS, migrate: `* ${MIGRATES}|push|push:*` },
    except: ONLY_LOOKS,
  }),
  framework({
    names: "dbmate diesel sqlx",
    options: "u|url=",
    readsDotenv: true,
    changes: { migrate: "dbmate up|down|migrate|rollback|load\n* migration|migrate run|revert|redo" },
  }),
  framework({
    names: "alembic flask flyway liquibase goose migrate atlas phinx sqitch",
    options: "c|config= x= app=",
    environment: ["FLASK_ENV", "APP_ENV"],
    changes: {
      migrate: `
        alembic upgrade|downgrade|stamp
        flask db upgrade|downgrade|stamp
        flyway|phinx ... migrate|undo|repair|rollback
        liquibase ... update|update-count|rollback|rollback-count
        goose|migrate ... up|up-to|up-by-one|down|down-to|redo|goto|force
        atlas schema|migrate apply
        sqitch deploy|revert|rebase`,
    },
    except: ONLY_LOOKS,
  }),
  framework({
    names: "dotnet dotnet-ef",
    environment: ["ASPNETCORE_ENVIRONMENT"],
    changes: { delete: "* ... database drop", migrate: "* ... database update", test: "* test" },
    hasOtherUses: true,
  }),
  framework({
    names: "npm pnpm yarn bun make just task composer mvn mvnw gradle gradlew",
    options: "n|dry-run C|prefix|directory= w|workspace= F|filter=",
    changes: TASKS,
    except: ONLY_LOOKS,
    hasOtherUses: true,
  }),
  framework({
    names:
      "pytest py.test jest vitest mocha ava phpunit pest behave tox playwright cypress go cargo deno python python3",
    options: "m= k= c=",
    changes: {
      test: `
        playwright|go|cargo|deno test
        cypress run
        cargo nextest
        python* -m=pytest|-m=unittest
        pytest|py.test|jest|vitest|mocha|ava|phpunit|pest|behave|tox`,
    },
    except: ONLY_LOOKS,
    hasOtherUses: true,
  }),
];
