import { isAmong } from "../../base/glob.ts";
import { at, textAt } from "../../base/parsed.ts";
import { basename } from "../../base/paths.ts";
import type { Reached, ToolSettings } from "../../model/target.ts";
import { type Call, command, parseCall } from "../../syntax/command.ts";
import { hasArgument } from "../operands.ts";
import { LOAD_DOTENV, onlyFillsGaps } from "../shell/passing-variables.ts";
import { addressIn, databaseAt, readAddress } from "../targets/addresses.ts";
import { hint, startedBy, target, throwaway } from "../targets/naming.ts";

const URL_VARIABLES = [
  ["DATABASE_URL", "DB_URL", "MONGODB_URI", "MONGO_URL", "SQLALCHEMY_DATABASE_URI"],
  ["SPRING_DATASOURCE_URL", "FLYWAY_URL", "GOOSE_DBSTRING", "DATABASE_URI", "POSTGRES_URL", "MYSQL_URL", "MONGO_URI"],
];

/** How an application's tool finds its database. */
export interface DatabaseSettings {
  /** The variables that name its environment. Its own option for that goes before them. */
  readonly environment?: readonly string[];
  /** It is sure to read `.env`, and the variables of `urlVariables`. For the others that is a guess. */
  readonly readsDotenv?: boolean;
  readonly urlVariables?: (call: Call, settings: ToolSettings) => readonly string[];
}

/** The value of whichever of these options the tool has. */
const ownOption = ({ flags }: Call, options: readonly string[]) =>
  flags.all.findLast(({ isListed, names }) => isListed && options.some((name) => names.includes(name)))?.value;

/** Rake and make take variables as operands. */
const inOperands = ({ operands }: Call, name: string) =>
  operands.find(({ text }) => text.startsWith(`${name}=`))?.text.slice(name.length + 1);

/** The environment that a call chooses. `variable` is what it sees of the shell. */
export function chosenEnvironment(
  call: Call,
  variables: readonly string[],
  variable: ToolSettings["variable"],
): string | undefined {
  const chosen =
    ownOption(call, ["env", "environment", "settings"])?.text ??
    variables.map((name) => inOperands(call, name) ?? variable(name)).find(Boolean);
  // These tasks of Rails take the database of every environment.
  return isForTests(chosen) && hasArgument(call, "db:drop:all", "db:purge:all") ? undefined : chosen;
}

export const isForTests = (environment: string | undefined): boolean =>
  environment === "test" || environment === "testing";

/** The environment whose variables a wrapper hands to the command: `doppler run -c prd -- ...`. */
function injectedEnvironment({ invocation }: Call, { spell }: ToolSettings): string | undefined {
  const givenTo = (names: readonly string[], options: string) => {
    const wrapper = startedBy(invocation, names);
    return wrapper && parseCall(command(names, options), wrapper)?.flags.value("env-file");
  };
  const name = spell(
    givenTo(["doppler", "infisical", "railway", "op", ...LOAD_DOTENV], "c|config|e|env|environment|f|env-file=") ??
      givenTo(["uv", "node", "bun", "docker", "podman"], "env-file="),
  );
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

/** The database in Rails', .NET's or Spring's own file of settings. Much can override it, so it is only a hint. */
async function inFrameworkFile(environment: string | undefined, isTest: boolean, { parsed, text }: ToolSettings) {
  const rails = at(await parsed("config/database.yml", "yaml"), isTest ? "test" : (environment ?? "development"));
  const dotnet = (await parsed("appsettings.Development.json", "json")) ?? {};
  const [connection] = Object.values(
    at(dotnet, "ConnectionStrings") ?? at(await parsed("appsettings.json", "json"), "ConnectionStrings") ?? {},
  );
  const spring =
    (isTest ? text("src/test/resources/application.properties") : undefined) ??
    text("src/main/resources/application.properties");
  const url = textAt(rails, "url") ?? /^spring\.datasource\.url *= *(\S+)/m.exec(spring ?? "")?.[1];
  const address = readAddress(url ?? (isTest ? undefined : textAt(connection)));
  return hint(databaseAt(address ?? { host: textAt(rails, "host"), database: textAt(rails, "database") }));
}

/** Settings that are code, or that go before the variables. A tool that has one may connect to any database. */
const OVERRIDING_FILES = `prisma.config.*|drizzle.config.*|knexfile.*|mikro-orm.config.*|ormconfig.*|data-source.*|.sequelizerc|\
database.json|.gmrc*|alembic.ini|yoyo.ini|manage.py|flyway.conf|flyway.toml|liquibase.properties|phinx.*|atlas.hcl|tern.conf|\
sqitch.conf|dbt_project.yml|mix.exs|appsettings.json`;
const OVERRIDING_FURTHER_IN = [
  ".config/prisma.*",
  "config/config.js*",
  "src/data-source.*",
  "bootstrap/cache/config.php",
];
const NAMING_OPTIONS = ["config", "configuration", "knexfile", "dataSource", "settings"];

/** The text of each of a project's files that may choose the database in place of the variables. */
function overridingSettings(call: Call, { filesMatching, text, spell }: ToolSettings): string[] {
  const own = filesMatching("./*").concat(filesMatching("./.*"));
  const found = own.filter((path) => isAmong(OVERRIDING_FILES, basename(path)));
  const named = spell(ownOption(call, NAMING_OPTIONS)) ?? [];
  const texts = [found, OVERRIDING_FURTHER_IN.flatMap(filesMatching), named].flat().map((path) => text(path) ?? "");
  return hasOwnRailsUrl(text("config/database.yml") ?? "") ? [...texts, ""] : texts;
}

/** Rails puts a `url` in its own file before `DATABASE_URL`. Production's is in use only where that is named. */
function hasOwnRailsUrl(file: string): boolean {
  const sections = file.split(/^(?=\w)/m).filter((section) => !section.startsWith("production:"));
  return sections.some((section) => /^[ \t]+url:(?!.*\bDATABASE_URL\b)/m.test(section));
}

/** The addresses that such a file spells out, and those in the variables that it names. */
function addressesIn(text: string, variable: ToolSettings["variable"]): string[] {
  const code = text.replace(/^[ \t]*(?:#|\/\/).*/gm, "");
  // A file with a section for production names it whichever section is in use.
  if (/^[ \t["']*prod(?:uction)?["']? ?[:=\]]|["']production["']/m.test(code)) return [];
  const names = new Set(code.match(/\b[A-Z][A-Z_\d]+\b/g));
  return [...code.split(/["'`\s]/), ...[...names].map(variable)].flatMap((each) => addressIn(each) ?? []);
}

export async function databaseOf(
  tool: DatabaseSettings,
  call: Call,
  settings: ToolSettings,
  runsTests: boolean,
): Promise<Reached> {
  const { readsDotenv, urlVariables } = tool;
  // For tests, `NODE_ENV` only chooses how the code is built.
  const environmentVariables = (tool.environment ?? []).filter((name) => !runsTests || name !== "NODE_ENV");
  const chosen = chosenEnvironment(call, environmentVariables, settings.variable);
  const isTest = runsTests || isForTests(chosen);
  const injected = injectedEnvironment(call, settings);
  const files = dotenvFiles(chosen, isTest, settings);
  // Which of several files wins differs between frameworks, so only a lone `.env` is sure.
  const isSure = readsDotenv && !injected && !isTest && files.every((path) => path === ".env" || !settings.text(path));
  const variable = await variablesWith(isSure || settings.isGuessing ? files : [], settings);

  const names = [...(isTest ? ["TEST_DATABASE_URL"] : []), ...(urlVariables?.(call, settings) ?? URL_VARIABLES.flat())];
  const onTheLine =
    call.invocation.args.map((word) => addressIn(settings.spell(word))).find(Boolean) ??
    settings.spell(ownOption(call, ["url", "database-url", "connection"]));
  const url = onTheLine ?? names.map((name) => inOperands(call, name) ?? variable(name)).find(Boolean);
  const overriding = onTheLine || runsTests ? [] : overridingSettings(call, settings);
  const database = url
    ? databaseAt(readAddress(url) ?? { database: url.startsWith("$") ? url : undefined })
    : databaseAt({
        host: variable("DB_HOST") ?? variable("PGHOST"),
        database: variable("DB_DATABASE") ?? variable("DB_NAME") ?? variable("PGDATABASE"),
      });
  // Test runners choose their environment themselves, unless they are told one.
  const environment = chosen ?? (isTest ? undefined : environmentVariables.map(variable).find(Boolean));
  // A test environment's database is rebuilt on every run.
  const others = [
    throwaway(target("environment", [environment]), isForTests(chosen)),
    hint(target("environment", [injected])),
    database || !settings.isGuessing ? undefined : await inFrameworkFile(environment, isTest, settings),
    hint(runsTests ? databaseAt(readAddress(variable("REDIS_URL")) ?? {}) : undefined),
    ...overriding
      .flatMap((text) => addressesIn(text, variable))
      .map((each) => hint(databaseAt(readAddress(each) ?? {}))),
  ];
  const loader = startedBy(call.invocation, LOAD_DOTENV);
  const hasOtherSource = overriding.length > 0 || (injected && !(loader && onlyFillsGaps(loader)));
  return [hasOtherSource ? hint(database) : database, ...others];
}
