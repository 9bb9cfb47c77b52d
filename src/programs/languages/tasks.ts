import { lists } from "../../base/names.ts";
import { basename } from "../../base/paths.ts";
import type { Program } from "../../model/program.ts";
import type { Changes, Reached, Targeting, ToolSettings } from "../../model/target.ts";
import type { Call } from "../../syntax/command.ts";
import { textsOf } from "../../syntax/shell/word.ts";
import { isDryRun } from "../subcommands/options.ts";
import { isExcused, type Patterns } from "../subcommands/pattern.ts";
import { hint, ifChanging, target, variableAmong } from "../targets/naming.ts";
import { application } from "./application.ts";
import { databaseOf } from "./database-settings.ts";

// A project's tasks, as most projects name them.

const WIPES = `db:drop db:reset db:purge db:wipe db:truncate_all db:migrate:reset db:schema:load db:structure:load
  db:seed:replant db:mongoid:drop db:mongoid:purge db-drop db-reset db-wipe reset:db reset-db drop:db drop-db ecto.drop
  ecto.reset ash.drop ash.reset ash_postgres.drop ash_postgres.reset flyway:clean flywayClean liquibase:dropAll`;
const MIGRATES = `migrate|migrate:*|migrate-*|db:migrate*|db-migrate|db:push|db:rollback*|db:schema:load|db:setup|db:prepare|\
migration:run|migration:revert|migration:rollback|migration:up|migration:down|migration:fresh|migration:refresh|\
migration:reset|ecto.migrate|ecto.rollback|ecto.setup|*:migrate|flywaymigrate|schema:sync|schema:update`;
const SEEDS = "seed|db:seed*|db-seed|seed:*|seed-*|loaddata|*:fixtures:load";
const TESTS = "test|t|tests|test:*|test-*|spec|e2e";
const DEPLOYS = "deploy|deploy:*|deploy-*|deploy_*|*:deploy|*-deploy";

/** These take a name, which may well look like a task's. */
const TAKES_NAME = "* help|generate|g|install|i|add|remove|search|info|view";

const ONLY_LOOKS = `
  ${TAKES_NAME}
  * ... *:status|*:list|*:make|*:create|*:generate|*:new|*:version|*:currentversion|*:test|db:test:*|test:lint|test:types
  * ... *:check|*:diff|*:plan|*:dry*|*-check|*-diff|*-plan|*-dry*
  * ... migrate status|diff
  * --plan|--check|--sql|--dump-sql|--create-only|--list*|--version|--tasks
  pnpm deploy`;

/** What subcommands with the usual names change. */
export const USUAL_TASKS: Changes = {
  migrate: `* ... ${MIGRATES}`,
  overwrite: `* ... ${SEEDS}`,
  test: `* ${TESTS}\n* run|run-script ${TESTS}`,
  except: ONLY_LOOKS,
};

function runsWipingTask(call: Call): boolean {
  const { operands, flags, afterDashes = [] } = call;
  // `mix do a, b` puts commas between its tasks.
  const words = operands.slice(0, operands.length - afterDashes.length).map(({ text }) => text.replace(/,$/, ""));
  const rollsAllBack =
    (words.includes("ecto.rollback") && flags.has("all")) ||
    (words.includes("db:migrate") && words.includes("VERSION=0"));
  // `db:drop:primary` names one of several databases.
  const wipes = (word: string) => lists(WIPES, word) || lists(WIPES, word.replace(/:(?!test$)\w+$/, ""));
  return (rollsAllBack || words.some(wipes)) && !isExcused(TAKES_NAME, call);
}

const ENVIRONMENT_VARIABLES = ["ENV", "STAGE", "ENVIRONMENT", "DEPLOY_ENV"];

/** The environment that a project's own task is aimed at: `deploy:prod`, `deploy ENV=prod`, `./deploy.sh prod`. */
export function namedInTask({ invocation }: Call, settings: ToolSettings): Reached {
  const words = [invocation.program, ...textsOf(invocation.args)].filter((word) => /^[\w:.=-]+$/.test(word));
  // Any other variable may hold a secret, or only choose how to build.
  const names = words.flatMap(
    (word) => /^(?:(?:--)?(?:\w*env\w*|stage|target)=)?([^=]+)$/i.exec(word.replace(/^NODE_ENV=.*/, ""))?.[1] ?? [],
  );
  return [hint(target("environment", [], [...names.map(basename), variableAmong(settings, ENVIRONMENT_VARIABLES)]))];
}

/** A runner that belongs to no framework hands each one's variable on. */
export const ANY_ENVIRONMENT = ["RAILS_ENV", "MIX_ENV", "APP_ENV", "NODE_ENV"];

/** For a program that runs tasks by name. With an option of `dryRun`, it only lists them. */
export function taskRunner(environment: readonly string[], dryRun = ""): Targeting & Pick<Program, "rules"> {
  const changes = {
    delete: runsWipingTask,
    ...USUAL_TASKS,
    deploy: `* ${DEPLOYS}\n* run|run-script ${DEPLOYS}`,
    dryRun,
  };
  const described = application({ environment, changes }, () => [
    {
      id: "database.reset-task",
      commands: "* *",
      when: (call) => runsWipingTask(call) && !isDryRun(call, dryRun),
      reason: "Runs a task that wipes the application's database.",
      advice: "Check which database its settings point at.",
      matches: [
        "bin/rails db:drop db:create",
        "bundle exec rake db:schema:load",
        "mix ecto.reset",
        "npm run db:reset",
        "NODE_ENV=test bin/rails db:drop",
      ],
      ignores: ["rails db:migrate", "RAILS_ENV=test rails db:reset", "rake -T db:drop", "mix help ecto.drop"],
    },
  ]);
  return {
    ...described,
    reaches: async (call, settings, change) => [
      ...(change === "deploy" ? [] : await databaseOf({ environment }, call, settings, change === "test")),
      // `test:prod` only tests a production build.
      ...(change && change !== "test" ? namedInTask(call, settings) : []),
    ],
    reachesIf: ifChanging,
  };
}

/** For a program of which the calls in `tests` run a project's tests. */
export const testRunner = (tests: Patterns, environment: readonly string[] = []): Targeting => ({
  changes: { test: tests, except: "* --collect-only|--co|--list*|--no-run|--version" },
  reaches: (call, settings) => databaseOf({ environment }, call, settings, true),
  reachesIf: ifChanging,
});
