import { program } from "../../model/program.ts";
import { changesNothing, deletes, deploys, overwrites, sharedRule, stops } from "../../model/subcommand.ts";
import type { Target, ToolSettings } from "../../model/target.ts";
import type { Call } from "../../syntax/command.ts";
import { inOperand, statementsOf } from "../code-sources.ts";
import { behind } from "../operands.ts";
import { printsToken } from "../outputs.ts";
import { invalidatesCredentials, locksOut, makesPublic } from "../shared-rules.ts";
import { leadingOperands } from "../subcommands/operands.ts";
import { matchPatterns } from "../subcommands/pattern.ts";
import { hostOf } from "../targets/addresses.ts";
import { target } from "../targets/naming.ts";
import { googleProject, inAccount } from "./cloud-accounts.ts";
import { BUCKET_CLIENT, sshOption } from "./elsewhere.ts";

const queryOf = (call: Call) => behind(call, ["query"], "format= location= destination_table= parameter=");

const deletesObjects = sharedRule({
  id: "gcloud.storage-delete",
  reason: "Deletes stored objects or a whole bucket.",
  matches: ["gsutil -m rm -r gs://assets", "gsutil rsync -rd . gs://a", "gcloud storage rm -r gs://a"],
  ignores: ["gsutil ls gs://rm", "gsutil rsync -dn . gs://a", "gsutil cp rm gs://a"],
});

const deletesResources = sharedRule({
  id: "gcloud.delete",
  reason: "Deletes Google Cloud resources and their data.",
  matches: [
    "gcloud compute instances delete web",
    "gcloud --project a beta run services delete web",
    "bq rm -r -f shop",
  ],
  ignores: ["gcloud components remove kubectl", "gcloud config configurations delete old", "gcloud compute ssh delete"],
});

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
    ...printsToken("* auth ... print-*-token", ".config/gcloud/access_tokens.db"),
    launches: sshOption("c"),
    runs: (call) => statementsOf("sql", behind(call, ["execute-sql", "connect"], "sql="), ["sql"]),
    subcommands: [
      deletesObjects(`
        * storage rm
        * storage batch-operations jobs create --delete-object => --dry-run
        * storage rsync --delete-unmatched-destination-objects => --dry-run`),
      makesPublic(`
        * storage|projects|secrets|artifacts ... add-iam-policy-binding --member=allusers|--member=allauthenticatedusers
        * storage * update --predefined-acl=public*|--add-acl-grant=*allusers*
        * sql instances patch --authorized-networks=*0.0.0.0/0*`),
      locksOut("* projects|organizations set-iam-policy"),
      invalidatesCredentials(`
        * container clusters update --complete-credential-rotation
        * iam service-accounts keys disable`),
      deletesResources(`
        * alpha|beta * <delete>
        * * <delete>
        * logging logs delete
        * services disable
        * ... projects unlink
        * ... remove-iam-policy-binding|reimage|recreate-instances
        * ... record-sets import --delete-all-existing
        * ... versions|service-accounts disable
        * redis instances import
        * ... subscriptions seek
        * ... resize --num-nodes=0|--size=0
        * container images untag
        * sql backups restore
        * ... url-maps invalidate-cdn-cache
        except * config|components|auth|topic|help|emulators
        except * ... remove-labels|remove-tags|remove-metadata
        except * ... record-sets transaction`),
      deletes("* <delete>"),
      stops("* ... stop|suspend|pause|disable"),
      deploys("* ... deploy|replace|update-traffic|set-traffic|upgrade|rollback"),
      overwrites("* storage cp|mv|rsync * ... gs://* => --dry-run", "* ... update|patch|import|restore|resize|set-*"),
      // Behind one of these verbs come names, which may be any word.
      changesNothing(`
        * ... list|describe|show|get|read|logs|log|ssh|connect|wait|validate|create
        * config|auth|components`),
    ],
    reaches: async (call, settings) => [...(await reaches(call, settings)), machineEntered(call, settings)],
    isGateway: true,
  }),
  program({
    names: ["gsutil"],
    options: "m o= h= x=",
    ...BUCKET_CLIENT,
    subcommands: [
      deletesObjects("* rm|rb|del|delete|remove|deletebucket|removebucket", "* rsync ^ -d => -n"),
      makesPublic(`
        * iam ch ... allusers:*|allauthenticatedusers:* !-d
        * acl|defacl set public-*
        * acl|defacl ch -u=all*|-g=all*`),
      deletes("* <delete>", "* rb"),
      overwrites("* rsync ^ * gs://* => -n", "* cp|mv * ... gs://*"),
    ],
    reaches,
  }),
  program({
    names: ["bq", "cbt"],
    options: "project_id= project= location= format=",
    runs: (call) => (call.flags.has("dry_run") ? [] : inOperand("sql", queryOf(call))),
    subcommands: [
      deletesResources("bq rm|truncate", "cbt delete*"),
      { ...deletesResources("bq load|query ^ --replace => --dry_run"), changes: "overwrite" },
      deletes("* <delete>"),
    ],
    reaches,
  }),
];
