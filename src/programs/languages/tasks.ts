import { lists } from "../../base/names.ts";
import { basename } from "../../base/paths.ts";
import type { Program } from "../../model/program.ts";
import {
  changesNothing,
  deploys,
  migrates,
  overwrites,
  type Patterns,
  runsTests,
  type Subcommand,
  withDryRun,
} from "../../model/subcommand.ts";
import type { Reached, ToolSettings } from "../../model/target.ts";
import type { Call } from "../../syntax/command.ts";
import { textsOf } from "../../syntax/shell/word.ts";
import { builds } from "../everyday.ts";
import { isOneOf } from "../subcommands/pattern.ts";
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

const ROUTINE_TASK =
  /^(?:all|build|check|compile|package|tests?|lint|fmt|format|typecheck|dev|start|watch)(?::(?:unit|fix|watch|check))?$/;

export const BUILDS_BY_TASK = builds("*", "j|jobs=? s q k watch", ROUTINE_TASK);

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
export const USUAL_TASKS: readonly Subcommand[] = [
  migrates(`* ... ${MIGRATES}`),
  overwrites(`* ... ${SEEDS}`),
  runsTests(`* ${TESTS}`, `* run|run-script ${TESTS}`),
  changesNothing(ONLY_LOOKS),
];

function runsWipingTask(call: Call): boolean {
  const { operands, flags, afterDashes = [] } = call;
  // `mix do a, b` puts commas between its tasks.
  const words = operands.slice(0, operands.length - afterDashes.length).map(({ text }) => text.replace(/,$/, ""));
  const rollsAllBack =
    (words.includes("ecto.rollback") && flags.has("all")) ||
    (words.includes("db:migrate") && words.includes("VERSION=0"));
  // `db:drop:primary` names one of several databases.
  const wipes = (word: string) => lists(WIPES, word) || lists(WIPES, word.replace(/:(?!test$)\w+$/, ""));
  return (rollsAllBack || words.some(wipes)) && !isOneOf(TAKES_NAME, call);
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
export function taskRunner(
  environment: readonly string[],
  dryRun = "",
  own: readonly Subcommand[] = [],
): Partial<Program> {
  const tasks = withDryRun(dryRun, [...USUAL_TASKS, deploys(`* ${DEPLOYS}`, `* run|run-script ${DEPLOYS}`)]);
  const described = application(
    { environment, subcommands: [...own, ...tasks, BUILDS_BY_TASK, builds("* run", "s|silent", ROUTINE_TASK)] },
    [
      {
        id: "database.reset-task",
        commands: runsWipingTask,
        changes: "delete",
        dryRun,
        // Some of those options only list the tasks.
        suggest: () => undefined,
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
    ],
  );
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
export const testRunner = (
  tests: Patterns,
  own: readonly Subcommand[] = [],
  environment: readonly string[] = [],
): Partial<Program> => ({
  subcommands: [...own, runsTests(tests), changesNothing("* --collect-only|--co|--list*|--no-run|--version")],
  reaches: (call, settings) => databaseOf({ environment }, call, settings, true),
  reachesIf: ifChanging,
});
