import { family } from "../../model/program.ts";
import { table } from "../subcommands/table.ts";

const hostingRules = family(
  `heroku vercel vc now netlify ntl netlify-cli fly flyctl railway render wrangler firebase firebase-tools supabase
  dokku cf cf7 cf8 koyeb northflank platform upsun terminus acli clever scalingo aptible convox porter qovery
  caprover coolify surge deployctl modal appwrite convex nhost eas eas-cli expo shopify sanity contentful gigalixir
  tsuru vapor encore zeabur fission fn wsk nuctl spin sf sfdx swa cerebrium cpln hasura directus strapi wasmer zcli
  hs zapier hookdeck svix zuplo e2b replicate balena particle`,
  () =>
    table(
      {
        id: "hosting.reset-database",
        reason: "Replaces or erases a hosted database's data.",
        commands: `
          heroku pg:reset|pg:backups:restore|pg:copy|pg:killall
          hasura migrate apply --down => --dry-run
          strapi import|transfer
          supabase migration down
          convex import --replace|--replace-all
          terminus env:wipe|env:clone-content|backup:restore
          wrangler d1 time-travel restore
          encore db reset
          firebase* database:set /`,
        matches: ["heroku pg:reset DATABASE -a shop", "npx convex import --replace a.zip"],
        ignores: ["heroku pg:info -a shop"],
      },
      {
        id: "hosting.delete",
        reason: "Deletes a hosted app, its data or its settings.",
        commands: `
          wrangler delete => --dry-run
          * <delete>
          heroku|dokku config:unset|config:remove|config:clear
          heroku|dokku domains:clear
          heroku keys:clear|addons:detach|repo:reset
          wrangler preview ... delete
          fly|flyctl apps d
          vercel|vc blob empty-store
          netlify*|ntl env:unset
          fly|flyctl|supabase secrets unset
          fly|flyctl ips release
          railway down
          vercel|vc alias|cache rm|remove|purge|dangerously-delete
          hasura metadata clear
          cf|cf7|cf8 d|ds
          supabase stop --no-backup
          firebase* hosting:disable|ext:uninstall`,
        except: `
          heroku git:*|local*|labs:*|run:*|apps:favorites:*
          wrangler --local
          vercel|vc|now|surge *-*
          firebase* target:*`,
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
      },
      {
        id: "hosting.outage",
        reason: "Takes a hosted app offline.",
        commands: `
          heroku|dokku maintenance:on|ps:stop
          heroku|dokku ps:scale|scale|dyno:scale ... *=0
          fly|flyctl scale count 0
          fly|flyctl apps suspend
          modal app stop
          vercel|vc project pause`,
        matches: ["heroku ps:scale web=0", "fly scale count 0"],
        ignores: ["heroku ps:scale web=2", "heroku maintenance:off"],
      },
    ),
);

const hostedDataRules = family(
  `pscale neon neonctl turso atlas mongocli ccloud ticloud ybm xata fauna upstash avn astra tb snow databricks dbfs
  singlestore clickhousectl cb kaggle huggingface-cli hf wandb mlflow airflow prefect dagster temporal tctl
  influxctl influxdb3 tiup tiger couchbase-cli cbc yb-admin aura-cli dbt-cloud abctl pachctl zenml clearml-data dx
  edgedb gel rockset influx dbx stolonctl patronictl astro vtctldclient vtctlclient pg_autoctl mongofiles fiftyone`,
  () =>
    table({
      id: "hosted-data.delete",
      reason: "Deletes a hosted database, data set or job history.",
      commands: `
        * <delete>
        airflow db clean => --dry-run
        airflow db reset
        neon|neonctl branches|branch reset|restore
        prefect server database reset
        dagster run delete|wipe
        mlflow gc
        turso db|group tokens invalidate
        stolonctl removecluster
        patronictl reinit
        temporal worker deployment delete*
        atlas * <delete>
        atlas * search * delete
        tiup cluster clean`,
      // The database rules speak for these.
      except: `
        atlas migrate|schema
        airflow dags trigger
        astro dev|preferences
        influx delete`,
      matches: [
        "pscale database delete shop",
        "turso db destroy shop",
        "neonctl projects delete a",
        "airflow db reset -y",
      ],
      ignores: ["turso db list", "hf cache rm model/a", "airflow dags trigger delete"],
    }),
);

export default [hostedDataRules, hostingRules];
