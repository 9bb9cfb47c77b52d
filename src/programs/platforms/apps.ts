import { textAt } from "../../base/parsed.ts";
import { program } from "../../model/program.ts";
import type { Changes, Targeting, ToolSettings } from "../../model/target.ts";
import type { Call } from "../../syntax/command.ts";
import { literal } from "../../syntax/shell/word.ts";
import { statementsOf } from "../code-sources.ts";
import { namedInTask } from "../languages/tasks.ts";
import { behind } from "../operands.ts";
import { runner } from "../shell/wrapping.ts";
import { hint, target } from "../targets/naming.ts";
import { remotely, sshOption } from "./elsewhere.ts";

/** Reads the app that a project's folder is linked to. */
type Link = (settings: ToolSettings) => Promise<string | undefined> | string | undefined;

/** The app or environment that these options name, or `--prod`, or else a variable. The folder's link is a hint. */
const appIn =
  (options: readonly string[], variable?: string, linked?: Link): Targeting["reaches"] =>
  async ({ flags }, settings) => {
    const names = flags.values(...options).map(settings.spell);
    const usual = names.length === 0 && variable ? settings.variable(variable) : undefined;
    const named = target("app", [...names, usual, flags.has("prod", "production") ? "production" : undefined]);
    return [named ?? hint(target("app", [await linked?.(settings)]))];
  };

/** With several remotes of its own, heroku wants to be told which. */
const herokuRemote: Link = ({ text }) => {
  const [only, other] = text(".git/config")?.match(/(?<=heroku\.com[/:])[\w-]+/g) ?? [];
  return other ? undefined : only;
};

const flyApp: Link = ({ text }) => /^app *= *["']([\w-]+)/m.exec(text("fly.toml") ?? "")?.[1];

const firebaseProject: Link = async ({ parsed }) => textAt(await parsed(".firebaserc", "json"), "projects", "default");

const USUAL_CHANGES: Changes = {
  delete: "* <delete>",
  deploy: "* deploy|up|rollback",
  stop: "* down\nkamal app|accessory|proxy stop",
  overwrite: "* database:set|database:update|import",
};

const sqlOnConnect = (call: Call) => statementsOf("sql", behind(call, ["connect"]));

/** The tools of platforms that host apps. What they share is in hosting.ts. */
export default [
  program({
    names: ["heroku"],
    options: "a|app= r|remote= confirm=",
    launches: remotely("run|run:detached", "a|app= r|remote= s|size= e|env="),
    runs: (call) => [
      ...statementsOf("sql", behind(call, ["psql", "pg:psql"], "c|command= f|file= a="), ["command"], ["file"]),
      ...statementsOf("redis", behind(call, ["redis:cli"])),
    ],
    changes: {
      delete: "* <delete>\n* config:unset",
      stop: "* ps:stop|stop|ps:kill|maintenance:on\n* ps:scale|scale ... *=0",
      deploy: "* rollback|releases:rollback|container:release|pipelines:promote",
      overwrite: "* config:set|pg:copy|pg:push|pg:promote|pg:backups:restore|pg:reset",
    },
    reaches: appIn(["app", "remote"], "HEROKU_APP", herokuRemote),
    isGateway: true,
  }),
  program({
    names: ["fly", "flyctl"],
    options: "a|app= c|config= C|command= t|access-token=",
    launches: sshOption("C"),
    runs: sqlOnConnect,
    changes: {
      delete: "* <delete>\n* secrets unset",
      stop: "* machine|machines|m|apps stop|kill|suspend\n* scale count 0",
      deploy: "* deploy !--build-only",
      overwrite: "* secrets set|import",
    },
    reaches: appIn(["app", "config"], "FLY_APP", flyApp),
    isGateway: true,
  }),
  program({
    names: ["vercel", "vc", "netlify", "ntl"],
    options: "target= site= scope= environment= git-branch=",
    effects({ operands: [group, action, file = literal(".env.local")] }, does) {
      if (group?.text === "env" && action?.text === "pull") does.write(file, "replace");
    },
    changes: { deploy: "* --prod|--production|--target", except: "* build|pull|env|list|ls|logs|inspect|dev" },
    reaches: appIn(["target", "site"]),
  }),
  program({
    names: ["wrangler"],
    options: "e|env= c|config=",
    runs: (call) =>
      call.flags.has("local")
        ? []
        : statementsOf("sql", behind(call, ["execute"], "command= file="), ["command"], ["file"]),
    changes: {
      delete: "* <delete>",
      deploy: "* deploy|publish|rollback",
      migrate: "* d1 migrations apply",
      overwrite: "* secret put",
      except: "* --local\n* deploy|publish|delete --dry-run",
    },
    reaches: appIn(["env"], "CLOUDFLARE_ENV"),
  }),
  program({
    names: ["railway"],
    options: "s|service= e|environment=",
    launches: runner("run", "s|service= e|environment="),
    runs: sqlOnConnect,
    changes: USUAL_CHANGES,
    reaches: appIn(["environment"]),
  }),
  program({
    names: ["firebase", "firebase-tools", "convex"],
    options: "P|project=",
    changes: { ...USUAL_CHANGES, except: "* deploy --dry-run" },
    reaches: appIn(["project"], undefined, firebaseProject),
  }),
  program({
    names: ["eas", "eas-cli"],
    options: "branch= channel=",
    changes: { deploy: "* update|update:republish" },
    reaches: appIn(["branch", "channel"]),
  }),
  program({ names: ["kamal"], options: "d|destination=", changes: USUAL_CHANGES, reaches: appIn(["destination"]) }),
  program({ names: ["cf"], launches: sshOption("c") }),
  program({
    names: ["cap", "mina", "dep", "fab"],
    changes: {
      deploy: "* ... deploy|deploy:rollback|rollback",
      migrate: "* ... deploy:migrate",
      except: "cap -n|--dry-run",
    },
    reaches: namedInTask,
  }),
  program({ names: ["deploy.sh", "deploy.py"], changes: { deploy: "*", dryRun: "--dry-run" }, reaches: namedInTask }),
];
