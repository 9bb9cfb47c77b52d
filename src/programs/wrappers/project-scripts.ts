import { LEADING, parseOptions } from "../../syntax/options.ts";
import { asCommand, type Unwrapper } from "../../syntax/shell/launch.ts";
import { basename, literal } from "../../syntax/shell/word.ts";

const FRAMEWORK_TOOL =
  /^(?:manage\.py|artisan|console|ace|rails|rake|yii|spark|phinx|doctrine(?:-migrations)?|wp|drush|magento|alembic|flask|sqlx)$/;

/** `python manage.py ...`, `python -m alembic ...`, `php artisan ...` */
const script: Unwrapper = ({ args }) => {
  const [name, ...rest] = parseOptions(args, "c= e= r= d= W= X=", LEADING).operands;
  if (name?.text === "awscli") return asCommand([literal("aws"), ...rest]);
  const tool = name?.text === "django" ? "manage.py" : basename(name?.text ?? "");
  return FRAMEWORK_TOOL.test(tool) ? asCommand([literal(tool), ...rest]) : [];
};

/** Development environments that pass a framework's commands on to where it is installed. */
const environment: Unwrapper = ({ args }) =>
  FRAMEWORK_TOOL.test(args[0]?.text ?? "") || /^(?:php|prisma|mysql|mariadb|psql|redis-cli)$/.test(args[0]?.text ?? "")
    ? asCommand(args)
    : [];

const jar: Unwrapper = ({ args }) => {
  const at = args.findIndex(({ text }) => /^bfg.*\.jar$/.test(basename(text)));
  return at < 0 ? [] : asCommand([literal("bfg"), ...args.slice(at + 1)]);
};

export const projectScripts = (): Record<string, Unwrapper> => ({
  "python|php|ruby|node": script,
  java: jar,
  "sail|ddev|lando|symfony|spring|cargo|rw|redwood|blitz": environment,
});
