import { program } from "../../model/program.ts";
import type { Target, ToolSettings } from "../../model/target.ts";
import type { Call } from "../../syntax/command.ts";
import { inOperand, statementsOf } from "../code-sources.ts";
import { INVALIDATES_CREDENTIALS, LOCKS_OUT, MAKES_PUBLIC } from "../hazards/kinds.ts";
import { behind } from "../operands.ts";
import { leadingOperands } from "../subcommands/operands.ts";
import { matchPatterns } from "../subcommands/pattern.ts";
import { table } from "../subcommands/table.ts";
import { hostOf } from "../targets/addresses.ts";
import { target } from "../targets/naming.ts";
import { googleProject, inAccount } from "./cloud-accounts.ts";
import { BUCKET_CLIENT, sshOption } from "./elsewhere.ts";

const queryOf = (call: Call) => behind(call, ["query"], "format= location= destination_table= parameter=");

const rules = () =>
  table(
    {
      id: "gcloud.storage-delete",
      reason: "Deletes stored objects or a whole bucket.",
      commands: `
        gsutil rm|rb|del|delete|remove|deletebucket|removebucket
        gsutil rsync ^ -d => -n
        gcloud storage rm
        gcloud storage batch-operations jobs create --delete-object => --dry-run
        gcloud storage rsync --delete-unmatched-destination-objects => --dry-run`,
      matches: ["gsutil -m rm -r gs://assets", "gsutil rsync -rd . gs://a", "gcloud storage rm -r gs://a"],
      ignores: ["gsutil ls gs://rm", "gsutil rsync -dn . gs://a", "gsutil cp rm gs://a"],
    },
    {
      ...MAKES_PUBLIC,
      commands: `
        gsutil iam ch ... allusers:*|allauthenticatedusers:* !-d
        gsutil acl|defacl set public-*
        gsutil acl|defacl ch -u=all*|-g=all*
        gcloud storage|projects|secrets|artifacts ... add-iam-policy-binding --member=allusers|--member=allauthenticatedusers
        gcloud storage * update --predefined-acl=public*|--add-acl-grant=*allusers*
        gcloud sql instances patch --authorized-networks=*0.0.0.0/0*`,
    },
    { ...LOCKS_OUT, commands: "gcloud projects|organizations set-iam-policy" },
    {
      ...INVALIDATES_CREDENTIALS,
      commands:
        "gcloud container clusters update --complete-credential-rotation\ngcloud iam service-accounts keys disable",
    },
    {
      id: "gcloud.delete",
      reason: "Deletes Google Cloud resources and their data.",
      commands: `
        gcloud alpha|beta * <delete>
        gcloud * <delete>
        gcloud logging logs delete
        gcloud services disable
        gcloud ... projects unlink
        gcloud ... remove-iam-policy-binding|reimage|recreate-instances
        gcloud ... record-sets import --delete-all-existing
        gcloud ... versions|service-accounts disable
        gcloud redis instances import
        gcloud ... subscriptions seek
        gcloud ... resize --num-nodes=0|--size=0
        gcloud container images untag
        gcloud sql backups restore
        gcloud ... url-maps invalidate-cdn-cache
        bq rm|truncate
        bq load|query ^ --replace => --dry_run
        cbt delete*`,
      except: `
        gcloud config|components|auth|topic|help|emulators
        gcloud ... remove-labels|remove-tags|remove-metadata
        gcloud ... record-sets transaction`,
      matches: [
        "gcloud compute instances delete web",
        "gcloud --project a beta run services delete web",
        "bq rm -r -f shop",
      ],
      ignores: [
        "gcloud components remove kubectl",
        "gcloud config configurations delete old",
        "gcloud compute ssh delete",
      ],
    },
  );

const reaches = inAccount(googleProject, ["cluster"]);

function machineEntered(call: Call, { spell }: ToolSettings): Target | undefined {
  const instance = leadingOperands(call)[matchPatterns("* ... compute ssh", call)?.namesFrom ?? -1];
  return target("machine", [hostOf(spell(instance?.word))]);
}

export default [
  program({
    names: ["gcloud"],
    options: "project= configuration= account= region= z|zone= cluster= format= verbosity= x|exclude=",
    ...BUCKET_CLIENT,
    launches: sshOption("c"),
    runs: (call) => statementsOf("sql", behind(call, ["execute-sql", "connect"], "sql="), ["sql"]),
    changes: {
      delete: "* <delete>",
      stop: "* ... stop|suspend|pause|disable",
      deploy: "* ... deploy|replace|update-traffic|set-traffic|upgrade|rollback",
      overwrite: `
        * storage cp|mv|rsync * ... gs://* => --dry-run
        * ... update|patch|import|restore|resize|set-*`,
      // Behind one of these verbs come names, which may be any word.
      except: `
        * ... list|describe|show|get|read|logs|log|ssh|connect|wait|validate|create
        * config|auth|components`,
    },
    reaches: async (call, settings) => [...(await reaches(call, settings)), machineEntered(call, settings)],
    isGateway: true,
    rules,
  }),
  program({
    names: ["gsutil"],
    options: "m o= h= x=",
    ...BUCKET_CLIENT,
    changes: { delete: "* <delete>\n* rb", overwrite: "* rsync ^ * gs://* => -n\n* cp|mv * ... gs://*" },
    reaches,
    rules,
  }),
  program({
    names: ["bq", "cbt"],
    options: "project_id= project= location= format=",
    runs: (call) => (call.flags.has("dry_run") ? [] : inOperand("sql", queryOf(call))),
    changes: { delete: "* <delete>", overwrite: "bq load|query ^ --replace => --dry_run" },
    reaches,
    rules,
  }),
];
