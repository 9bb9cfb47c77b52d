import { words } from "../../base/names.ts";
import { basename, resolvePath } from "../../base/paths.ts";
import type { Collector } from "../../model/collector.ts";
import { type CodeSource, program } from "../../model/program.ts";
import { migrates, overwrites, stops, withDryRun } from "../../model/subcommand.ts";
import type { Call } from "../../syntax/command.ts";
import { asCommand, type Launch } from "../../syntax/shell/launch.ts";
import { literal } from "../../syntax/shell/word.ts";
import { inOperand, interpreted, sqlBehind } from "../code-sources.ts";
import { checks } from "../everyday.ts";
import { behind } from "../operands.ts";
import { application } from "./application.ts";
import { taskRunner, USUAL_TASKS } from "./tasks.ts";

const FRAMEWORK_TOOLS = words(`manage.py artisan console ace rails rake yii spark phinx doctrine
  doctrine-migrations wp drush magento alembic flask sqlx`);
const MODULES = new Map([
  ["awscli", "aws"],
  ["django", "manage.py"],
  ["venv", "venv"],
  ["virtualenv", "virtualenv"],
]);

/** Laravel's `key:generate` replaces the key in `.env`, without which its encrypted data cannot be read. */
function replacesAppKey({ operands, flags, invocation }: Call, does: Collector): void {
  if (operands[0]?.text !== "key:generate" || flags.has("show", "env")) return;
  const path = resolvePath(".env", invocation.cwd);
  if (path && /^APP_KEY=["']?\w/m.test(does.around.disk?.read(path) ?? "")) does.write(literal(".env"), "replace");
}

/** `python manage.py ...`, `python -m alembic ...`, `php artisan ...` */
export function frameworkTool({ operands: [name, ...rest] }: Call): Launch[] {
  const file = basename(name?.text ?? "");
  // Any other call only makes a folder.
  if (file.endsWith("env") && !rest.some(({ text }) => text === "--clear")) return [];
  if (name?.text.includes("node_modules/.bin/")) return asCommand([literal(file), ...rest]);
  const tool = MODULES.get(file) ?? FRAMEWORK_TOOLS.find((each) => each === file);
  return tool ? asCommand([literal(tool), ...rest]) : [];
}

const PASSED_ON = [...FRAMEWORK_TOOLS, "php", "prisma", "mysql", "mariadb", "psql", "redis-cli"];

function railsCode(call: Call): CodeSource[] {
  const runner = behind(call, ["runner", "r"], "e|environment=");
  if (runner) return inOperand("ruby", runner);
  const console = behind(call, ["console", "c"], "e|environment= s|sandbox");
  return console
    ? interpreted("ruby", console, [], ["sandbox"])
    : interpreted("sql", behind(call, ["db", "dbconsole"], "e="));
}

/** `sail artisan ...`, `cargo +nightly sqlx ...` */
export function passedOn({ invocation: { args } }: Call): Launch[] {
  const words = args.slice(args[0]?.text.startsWith("+") ? 1 : 0);
  return PASSED_ON.includes(words[0]?.text ?? "") ? asCommand(words) : [];
}

const RAILS_ENVIRONMENT = ["RAILS_ENV", "RACK_ENV"];

export default [
  // Development environments that pass a framework's commands on to where it is installed.
  program({ names: ["sail", "symfony", "spring", "zeus", "rw", "redwood", "blitz"], launches: passedOn }),
  program({
    names: ["rails", "gitlab-rails"],
    options: "e|environment=",
    runs: railsCode,
    ...taskRunner(RAILS_ENVIRONMENT, "-T|--tasks"),
    // Its console and its runner have the database too.
    reachesIf: undefined,
  }),
  program({
    names: ["rake"],
    options: "f|rakefile= C|directory=",
    ...taskRunner(RAILS_ENVIRONMENT, "-n|--dry-run|-T|--tasks|-D|--describe"),
  }),
  program({
    names: ["manage.py", "django-admin"],
    options: "settings= database= pythonpath=",
    runs: (call) => [
      ...interpreted("python", behind(call, ["shell", "shell_plus"], "c|command= i= settings="), ["command"]),
      ...interpreted("sql", behind(call, ["dbshell"], "database=")),
    ],
    ...application({
      environment: ["DJANGO_SETTINGS_MODULE"],
      wipes: "* flush|reset_db|reset_schema",
      undoesAll: "* migrate * zero !--fake => --plan",
      clearsStore: ["* clear_index", "* search_index --delete"],
      subcommands: [...USUAL_TASKS, checks("* test", "v|verbosity= k= settings= parallel=? failfast keepdb")],
    }),
  }),
  program({
    names: ["artisan"],
    options: "env=",
    effects: replacesAppKey,
    runs: (call) => [
      ...interpreted("php", behind(call, ["tinker"], "execute="), ["execute"]),
      ...interpreted("sql", behind(call, ["db"])),
    ],
    ...application({
      environment: ["APP_ENV"],
      readsDotenv: true,
      wipes: ["* migrate:reset => --pretend", "* migrate:fresh|migrate:refresh|db:wipe|tenants:migrate-fresh"],
      clearsStore: "* queue:clear|queue:flush|horizon:clear|scout:flush|scout:delete-*",
      subcommands: [
        ...withDryRun("--pretend", [
          ...USUAL_TASKS,
          stops("* down"),
          overwrites("* key:generate|passport:keys !--show"),
        ]),
      ],
    }),
  }),
  program({
    names: ["console", "doctrine", "doctrine-migrations"],
    options: "e|env=",
    runs: sqlBehind("dbal:run-sql", "doctrine:query:sql"),
    ...application({
      environment: ["APP_ENV"],
      readsDotenv: true,
      wipes: `
        * doctrine:schema:drop|d:s:d|orm:schema-tool:drop --force|-f
        * doctrine:schema:drop|d:s:d|orm:schema-tool:drop => --dump-sql
        * doctrine:database:drop|d:d:d|doctrine:mongodb:schema:drop
        * doctrine:fixtures:load|d:f:l !--append`,
      undoesAll: "* doctrine:migrations:migrate|migrations:migrate|d:m:m first|0 => --dry-run",
      clearsStore: "* messenger:failed:remove --all",
      subcommands: [
        migrates("* migrate|*:migrate|d:m:m|*:schema:update|*:migrations:execute => --dry-run"),
        ...USUAL_TASKS,
      ],
    }),
  }),
  program({
    names: ["ace"],
    ...application({
      environment: ["NODE_ENV"],
      wipes: ["* migration:reset|migration:refresh => --dry-run", "* migration:fresh|db:wipe|db:truncate"],
      subcommands: withDryRun("--dry-run", USUAL_TASKS),
    }),
  }),
  program({
    names: ["flask"],
    options: "A|app=",
    ...application({
      environment: ["FLASK_ENV", "APP_ENV"],
      undoesAll: "* db downgrade base => --sql",
      subcommands: [migrates("* db upgrade|downgrade|stamp => --sql")],
    }),
  }),
  program({
    names: ["spark", "yii", "payload", "magento"],
    ...application({
      environment: ["CI_ENVIRONMENT", "YII_ENV"],
      wipes: "* migrate:fresh|migrate:refresh|migrate:reset|migrate/fresh|db:wipe|setup:uninstall",
      undoesAll: "yii migrate/down all",
      subcommands: USUAL_TASKS,
    }),
  }),
  program({
    names: ["hanami"],
    options: "e|env=",
    ...application({ environment: ["HANAMI_ENV"], wipes: "* db drop" }),
  }),
];
