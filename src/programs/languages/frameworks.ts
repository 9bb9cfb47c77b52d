import type { CodeSource } from "../../model/program.ts";
import { program } from "../../model/program.ts";
import type { Call } from "../../syntax/command.ts";
import type { Launch } from "../../syntax/shell/launch.ts";
import { asCommand } from "../../syntax/shell/launch.ts";
import { basename, literal } from "../../syntax/shell/word.ts";
import { inOperand, interpreted } from "../code-sources.ts";
import { behind } from "../operands.ts";

const FRAMEWORK_TOOLS = [
  "manage.py",
  "artisan",
  "console",
  "ace",
  "rails",
  "rake",
  "yii",
  "spark",
  "phinx",
  "doctrine",
  "doctrine-migrations",
  "wp",
  "drush",
  "magento",
  "alembic",
  "flask",
  "sqlx",
];
const MODULES = new Map([
  ["awscli", "aws"],
  ["django", "manage.py"],
]);

/** `python manage.py ...`, `python -m alembic ...`, `php artisan ...` */
export function frameworkTool({ operands: [name, ...rest] }: Call): Launch[] {
  const file = basename(name?.text ?? "");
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

export const frameworks = [
  // Development environments that pass a framework's commands on to where it is installed.
  program({
    names: ["sail", "ddev", "lando", "symfony", "spring", "zeus", "cargo", "rw", "redwood", "blitz"],
    launches: ({ invocation: { args } }) => (PASSED_ON.includes(args[0]?.text ?? "") ? asCommand(args) : []),
  }),
  program({ names: ["rails", "gitlab-rails"], runs: railsCode }),
  program({
    names: ["manage.py", "django-admin"],
    runs: (call) => [
      ...interpreted("python", behind(call, ["shell", "shell_plus"], "c|command= i= settings="), ["command"]),
      ...interpreted("sql", behind(call, ["dbshell"], "database=")),
    ],
  }),
  program({
    names: ["artisan"],
    runs: (call) => [
      ...interpreted("php", behind(call, ["tinker"], "execute="), ["execute"]),
      ...interpreted("sql", behind(call, ["db"])),
    ],
  }),
];
