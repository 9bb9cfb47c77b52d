import { words } from "../../base/names.ts";
import { program } from "../../model/program.ts";
import { sharedRule } from "../../model/subcommand.ts";
import { sqlBehind, sqlInQueryOption } from "../code-sources.ts";
import { invalidatesCredentials, makesPublic } from "../shared-rules.ts";

export const resetsHostedData = sharedRule({
  id: "hosting.reset-database",
  changes: "overwrite",
  reason: "Replaces or erases a hosted database's data.",
  matches: ["heroku pg:reset DATABASE -a shop", "npx convex import --replace a.zip"],
  ignores: ["heroku pg:info -a shop"],
});

export const deletesHostedApp = sharedRule({
  id: "hosting.delete",
  changes: "delete",
  reason: "Deletes a hosted app, its data or its settings.",
  matches: [
    "heroku apps:destroy shop",
    "fly -a shop volumes destroy vol_1",
    "npx vercel rm shop",
    "wrangler r2 bucket delete a",
  ],
  ignores: [
    "heroku plugins:remove a",
    "heroku logs -a delete",
    "vercel deploy",
    "wrangler kv key get delete",
    "supabase stop",
  ],
});

export const takesAppOffline = sharedRule({
  id: "hosting.outage",
  changes: "stop",
  reason: "Takes a hosted app offline.",
  matches: ["heroku ps:scale web=0", "fly scale count 0"],
  ignores: ["heroku ps:scale web=2", "heroku maintenance:off"],
});

export const deletesHostedData = sharedRule({
  id: "hosted-data.delete",
  reason: "Deletes a hosted database, data set or job history.",
  matches: ["pscale database delete shop", "turso db destroy shop", "neonctl projects delete a", "airflow db reset -y"],
  ignores: ["turso db list", "hf cache rm model/a", "airflow dags trigger delete"],
});

export default [
  program({
    names: words(`render dokku koyeb northflank platform upsun terminus acli clever scalingo aptible convox porter
      qovery caprover coolify surge deployctl modal appwrite nhost expo shopify sanity contentful gigalixir tsuru
      vapor encore zeabur fission fn wsk nuctl spin sf sfdx swa cerebrium cpln hasura directus strapi wasmer zcli hs
      zapier hookdeck svix zuplo e2b replicate balena particle`),
    subcommands: [
      resetsHostedData(`
        hasura migrate apply --down => --dry-run
        strapi import|transfer
        terminus env:wipe|env:clone-content|backup:restore
        encore db reset`),
      deletesHostedApp(`
        * <delete>
        dokku config:unset|config:remove|config:clear
        dokku domains:clear
        hasura metadata clear
        except surge *-*`),
      takesAppOffline("dokku maintenance:on|ps:stop", "dokku ps:scale|scale|dyno:scale ... *=0", "modal app stop"),
    ],
  }),
  program({
    names: words(`mongocli ccloud ticloud ybm xata fauna upstash avn astra tb databricks dbfs singlestore
      clickhousectl cb kaggle wandb mlflow airflow prefect dagster temporal tctl influxctl influxdb3 tiup tiger
      couchbase-cli cbc yb-admin aura-cli dbt-cloud abctl pachctl zenml clearml-data dx edgedb gel rockset dbx
      stolonctl patronictl astro vtctldclient vtctlclient pg_autoctl mongofiles fiftyone`),
    subcommands: [
      deletesHostedData(`
        * <delete>
        airflow db clean => --dry-run
        airflow db reset
        prefect server database reset
        dagster run delete|wipe
        mlflow gc
        stolonctl removecluster
        patronictl reinit
        temporal worker deployment delete*
        tiup cluster clean
        except airflow dags trigger
        except astro dev|preferences`),
    ],
  }),
  program({
    names: ["turso"],
    runs: sqlBehind("shell"),
    subcommands: [deletesHostedData("* <delete>", "* db|group tokens invalidate")],
  }),
  program({
    names: ["pscale"],
    runs: sqlBehind("shell"),
    subcommands: [deletesHostedData("* <delete>"), invalidatesCredentials("* role reset*")],
  }),
  program({ names: ["snow"], runs: sqlInQueryOption, subcommands: [deletesHostedData("* <delete>")] }),
  program({
    names: ["neon", "neonctl"],
    subcommands: [
      deletesHostedData("* <delete>", "* branches|branch reset|restore"),
      invalidatesCredentials("* roles reset-password"),
    ],
  }),
  program({
    names: ["hf", "huggingface-cli"],
    subcommands: [deletesHostedData("* <delete>"), makesPublic("* repo|repos settings --private=false|--public")],
  }),
];
