import { textAt } from "../../base/parsed.ts";
import { program } from "../../model/program.ts";
import { changesNothing, deletes, deploys, migrates, overwrites, stops, withDryRun } from "../../model/subcommand.ts";
import type { Targeting, ToolSettings } from "../../model/target.ts";
import type { Call } from "../../syntax/command.ts";
import { literal } from "../../syntax/shell/word.ts";
import { statementsOf } from "../code-sources.ts";
import { namedInTask } from "../languages/tasks.ts";
import { behind } from "../operands.ts";
import { invalidatesCredentials } from "../shared-rules.ts";
import { runner } from "../shell/wrapping.ts";
import { hint, target } from "../targets/naming.ts";
import { remotely, sshOption } from "./elsewhere.ts";
import { deletesHostedApp, resetsHostedData, takesAppOffline } from "./hosting.ts";
import { destroysInfrastructure } from "./infrastructure.ts";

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

const USUAL_CHANGES = [
  deploys("* deploy|up|rollback"),
  stops("* down"),
  overwrites("* database:set|database:update|import"),
];

const sqlOnConnect = (call: Call) => statementsOf("sql", behind(call, ["connect"]));

/** The tools of platforms that host apps. Their rules, and the tools that need no more than those, are in hosting.ts. */
export default [
  program({
    names: ["heroku"],
    options: "a|app= r|remote= confirm=",
    launches: remotely("run|run:detached", "a|app= r|remote= s|size= e|env="),
    runs: (call) => [
      ...statementsOf("sql", behind(call, ["psql", "pg:psql"], "c|command= f|file= a="), ["command"], ["file"]),
      ...statementsOf("redis", behind(call, ["redis:cli"])),
    ],
    subcommands: [
      resetsHostedData("* pg:reset|pg:backups:restore|pg:copy|pg:killall"),
      deletesHostedApp(`
        * <delete>
        * config:unset|config:remove|config:clear|domains:clear|keys:clear|addons:detach|repo:reset
        except * git:*|local*|labs:*|run:*|apps:favorites:*`),
      takesAppOffline("* maintenance:on|ps:stop", "* ps:scale|scale|dyno:scale ... *=0"),
      invalidatesCredentials("* pg:credentials:rotate|authorizations:rotate", "* redis:credentials --reset"),
      stops("* stop|ps:kill"),
      deploys("* rollback|releases:rollback|container:release|pipelines:promote"),
      overwrites("* config:set|pg:push|pg:promote"),
    ],
    reaches: appIn(["app", "remote"], "HEROKU_APP", herokuRemote),
    isGateway: true,
  }),
  program({
    names: ["fly", "flyctl"],
    options: "a|app= c|config= C|command= t|access-token=",
    launches: sshOption("C"),
    runs: sqlOnConnect,
    subcommands: [
      deletesHostedApp("* <delete>", "* apps d", "* secrets unset", "* ips release"),
      takesAppOffline("* scale count 0", "* apps suspend"),
      stops("* machine|machines|m|apps stop|kill|suspend"),
      deploys("* deploy !--build-only"),
      overwrites("* secrets set|import"),
    ],
    reaches: appIn(["app", "config"], "FLY_APP", flyApp),
    isGateway: true,
  }),
  program({
    names: ["vercel", "vc", "now", "netlify", "ntl", "netlify-cli"],
    options: "target= site= scope= environment= git-branch=",
    effects({ operands: [group, action, file = literal(".env.local")] }, does) {
      if (group?.text === "env" && action?.text === "pull") does.write(file, "replace");
    },
    subcommands: [
      deletesHostedApp(`
        * <delete>
        vercel|vc blob empty-store
        netlify*|ntl env:unset
        vercel|vc alias|cache rm|remove|purge|dangerously-delete
        except vercel|vc|now *-*`),
      takesAppOffline("vercel|vc project pause"),
      deploys("* --prod|--production|--target"),
      changesNothing("* build|pull|env|list|ls|logs|inspect|dev"),
    ],
    reaches: appIn(["target", "site"]),
  }),
  program({
    names: ["wrangler"],
    options: "e|env= c|config=",
    runs: (call) =>
      call.flags.has("local")
        ? []
        : statementsOf("sql", behind(call, ["execute"], "command= file="), ["command"], ["file"]),
    subcommands: [
      resetsHostedData("* d1 time-travel restore"),
      deletesHostedApp("* delete => --dry-run", "* <delete>", "* preview ... delete", "except * --local"),
      deploys("* deploy|publish => --dry-run", "* rollback"),
      migrates("* d1 migrations apply"),
      overwrites("* secret put"),
      changesNothing("* --local"),
    ],
    reaches: appIn(["env"], "CLOUDFLARE_ENV"),
  }),
  program({
    names: ["railway"],
    options: "s|service= e|environment=",
    launches: runner("run", "s|service= e|environment="),
    runs: sqlOnConnect,
    subcommands: [deletesHostedApp("* <delete>"), deletesHostedApp("* down"), ...USUAL_CHANGES],
    reaches: appIn(["environment"]),
  }),
  program({
    names: ["firebase", "firebase-tools", "convex"],
    options: "P|project=",
    subcommands: [
      resetsHostedData("convex import --replace|--replace-all", "firebase* database:set /"),
      deletesHostedApp("* <delete>", "firebase* hosting:disable|ext:uninstall", "except firebase* target:*"),
      deploys("* deploy => --dry-run"),
      ...USUAL_CHANGES,
    ],
    reaches: appIn(["project"], undefined, firebaseProject),
  }),
  program({
    names: ["eas", "eas-cli"],
    options: "branch= channel=",
    subcommands: [deletesHostedApp("* <delete>"), deploys("* update|update:republish")],
    reaches: appIn(["branch", "channel"]),
  }),
  program({
    names: ["kamal"],
    options: "d|destination=",
    subcommands: [
      destroysInfrastructure("* <delete>", "except * prune"),
      deletes("* <delete>"),
      stops("* app|accessory|proxy stop"),
      ...USUAL_CHANGES,
    ],
    reaches: appIn(["destination"]),
  }),
  program({
    names: ["cf", "cf7", "cf8"],
    launches: sshOption("c"),
    subcommands: [deletesHostedApp("* <delete>", "* d|ds")],
  }),
  program({
    names: ["cap", "mina", "dep", "fab"],
    subcommands: [
      deploys("* ... deploy|deploy:rollback|rollback"),
      migrates("* ... deploy:migrate"),
      changesNothing("cap -n|--dry-run"),
    ],
    reaches: namedInTask,
  }),
  program({
    names: ["deploy.sh", "deploy.py"],
    subcommands: [...withDryRun("--dry-run", [deploys("*")])],
    reaches: namedInTask,
  }),
];
