import type { Call } from "../../syntax/command.ts";
import { basename } from "../../syntax/shell/word.ts";
import type { Reached, Tool, ToolSettings } from "./tool.ts";
import { hint, target, variableAmong } from "./tool.ts";

/** A tool whose options name the app or its environment: those that it lists under `app`, or `--prod`. */
const hosted = (tool: Omit<Tool, "reaches">, variable?: string): Tool => ({
  ...tool,
  reaches({ flags }, settings) {
    const names = flags.values("app").map(settings.spell);
    const usual = names.length === 0 && variable ? settings.variable(variable) : undefined;
    return [target("app", [...names, usual, flags.has("prod", "production") ? "production" : undefined])];
  },
});

const DEPLOYS = "deploy|deploy:*|deploy-*|deploy_*|*:deploy|*-deploy";
const ENVIRONMENT_VARIABLES = ["ENV", "STAGE", "ENVIRONMENT", "DEPLOY_ENV"];

/** The environment that a project's own task is aimed at: `deploy:prod`, `deploy ENV=prod`, `./deploy.sh prod`. */
function namedInTask({ invocation }: Call, settings: ToolSettings): Reached {
  const words = [invocation.program, ...invocation.args.map(({ text }) => text)].filter((word) =>
    /^[\w:.=-]+$/.test(word),
  );
  // Any other variable may hold a secret, or only choose how to build.
  const names = words.flatMap(
    (word) => /^(?:(?:--)?(?:\w*env\w*|stage|target)=)?([^=]+)$/i.exec(word.replace(/^NODE_ENV=.*/, ""))?.[1] ?? [],
  );
  return [hint(target("environment", [], [...names.map(basename), variableAmong(settings, ENVIRONMENT_VARIABLES)]))];
}

export const APP_TOOLS: readonly Tool[] = [
  hosted(
    {
      names: "heroku",
      isGateway: true,
      options: "a|app|r|remote= c|confirm=",
      changes: {
        delete: "* <delete>\n* config:unset",
        stop: "* ps:stop|stop|ps:kill|maintenance:on\n* ps:scale|scale ... *=0",
        deploy: "* rollback|releases:rollback|container:release|pipelines:promote",
        overwrite: "* config:set|pg:copy|pg:push|pg:promote|pg:backups:restore|pg:reset",
      },
    },
    "HEROKU_APP",
  ),
  hosted(
    {
      names: "fly flyctl",
      isGateway: true,
      options: "a|app|c|config= C|command=",
      changes: {
        delete: "* <delete>\n* secrets unset",
        stop: "* machine|machines|m|apps stop|kill|suspend\n* scale count 0",
        deploy: "* deploy !--build-only",
        overwrite: "* secrets set|import",
      },
    },
    "FLY_APP",
  ),
  hosted({
    names: "vercel vc netlify ntl",
    options: "target|s|site|app=",
    changes: { deploy: "* --prod|--production|--target" },
    except: "* build|pull|env|list|ls|logs|inspect|dev",
  }),
  hosted(
    {
      names: "wrangler",
      options: "e|env|app=",
      changes: {
        delete: "* <delete>",
        deploy: "* deploy|publish|rollback",
        migrate: "* d1 migrations apply",
        overwrite: "* secret put",
      },
      except: "* --local",
    },
    "CLOUDFLARE_ENV",
  ),
  hosted({
    names: "firebase railway kamal convex",
    options: "P|project|e|environment|d|destination|app=",
    changes: {
      delete: "* <delete>",
      deploy: "* deploy|up|rollback",
      stop: "* down\nkamal app|accessory|proxy stop",
      overwrite: "* database:set|database:update|import",
    },
  }),
  {
    names: "cap mina dep",
    changes: { deploy: "* ... deploy|deploy:rollback|rollback", migrate: "* ... deploy:migrate" },
    reaches: namedInTask,
  },
  {
    names: "npm pnpm yarn bun make just task fab",
    options: "n|dry-run",
    changes: {
      deploy: `* ${DEPLOYS}\n* run|run-script ${DEPLOYS}\nfab ... deploy`,
      migrate: "* ... migrate:prod*|migrate-prod*|db:migrate:prod*|db:push:prod*",
    },
    except: "* ... *:check|*:diff|*:plan|*:dry*|*:status|*-check|*-diff|*-plan|*-dry*\npnpm deploy",
    reaches: namedInTask,
    hasOtherUses: true,
  },
  { names: "deploy.sh deploy.py", changes: { deploy: "*" }, reaches: namedInTask },
  {
    names: "git",
    options: "C= c=",
    // Platforms that deploy on a push are given a remote each.
    change: ({ flags, operands: [verb, remote] }) =>
      verb?.text === "push" && remote && /^(?!origin$|upstream$)[\w-]+$/.test(remote.text) && !flags.has("n")
        ? "deploy"
        : undefined,
    reaches: ({ operands }) => [hint(target("app", [operands[1]?.text]))],
    hasOtherUses: true,
  },
];
