import { rewritten } from "../../model/suggest.ts";
import type { Call } from "../../syntax/command.ts";
import { table } from "./table.ts";

const asPlan = ({ invocation }: Call) =>
  rewritten(invocation, ({ text }) => {
    if (text === "destroy") return "plan -destroy";
    if (text === "apply") return "plan";
    return /^--?(?:auto-approve|force)/.test(text) ? "" : undefined;
  });

export const terraformRules = table("terraform tofu opentofu terragrunt tf tg tflocal terraspace", "", () => [
  {
    id: "terraform.destroy",
    reason: "Destroys the infrastructure that it manages.",
    advice: "A plan lists what would go.",
    commands: `
      * destroy|destroy-all
      * apply --destroy
      terragrunt|tg run-all|run|stack ... destroy
      terragrunt|tg run-all|run|stack ... apply --destroy
      terraspace down
      terraspace all down`,
    suggest: asPlan,
    matches: ["terraform destroy", "tofu -chdir=prod apply -destroy", "terragrunt run --all -- destroy"],
    ignores: ["terraform plan -destroy", "terraform destroy -help", "terraform workspace select destroy"],
  },
  {
    id: "terraform.unreviewed-apply",
    isRoutineInScripts: true,
    reason: "Changes infrastructure without showing the plan.",
    commands: `
      * apply|apply-all --auto-approve
      terragrunt|tg run-all|run ... apply --auto-approve|--non-interactive|--terragrunt-non-interactive`,
    suggest: asPlan,
    matches: ["terraform apply -auto-approve", "tofu apply --auto-approve -var-file=prod.tfvars"],
    ignores: ["terraform apply", "terraform apply plan.out", "terraform apply -auto-approve=false"],
  },
  {
    id: "terraform.answered-apply",
    reason: "Answers yes to a plan that nobody has seen.",
    commands: "* apply",
    when: ({ invocation: { stdin } }) => stdin?.producer === "yes" || stdin?.text?.trim() === "yes",
    matches: ["echo yes | terraform apply", "yes yes | tofu apply"],
    ignores: ["echo no | terraform apply"],
  },
  {
    id: "terraform.state",
    reason: "Alters the record of what infrastructure exists.",
    commands: `
      * state rm|mv|remove|move
      * state push|replace-provider
      * workspace|env delete
      * force-unlock|taint
      terragrunt|tg backend delete`,
    matches: ["terraform state rm aws_db_instance.main", "terraform workspace delete prod", "tofu force-unlock 12"],
    ignores: ["terraform state list", "terraform state rm -dry-run a.b", "terraform untaint a.b"],
  },
]);

const ABSENT = '--args=*state=absent*|--args=*"absent"*|-a=*state=absent*|-a=*"absent"*';

export const stackRules = table(
  `pulumi esc cdk aws-cdk cdklocal cdktf cdktf-cli sam sst serverless sls azd copilot amplify ampx chalice zappa eb
  sceptre stacker rain atmos terramate crossplane aws-nuke cloud-nuke awsweeper knife puppet salt-key salt-cloud
  nixops kamal ansible nitric taskcat ecs-cli ecspresso lambroll alchemy claudia`,
  "s|stack= stage=",
  () => [
    {
      id: "pulumi.destroy",
      reason: "Destroys the stack's resources.",
      commands: "pulumi destroy|down|dn => --preview-only",
      matches: ["pulumi destroy --yes", "pulumi -s prod down"],
      ignores: ["pulumi preview", "pulumi destroy --preview-only"],
    },
    {
      id: "pulumi.state",
      reason: "Changes a stack or its state with no review.",
      commands: `
        pulumi stack|env|policy|org|package|state rm|remove|delete
        pulumi state unprotect
        pulumi stack import --force|-f
        pulumi up|update|refresh --yes|-y|--skip-preview|-f
        pulumi cancel
        esc env rm`,
      matches: ["pulumi stack rm prod", "pulumi state delete urn", "pulumi up -y"],
      ignores: ["pulumi up", "pulumi config rm key", "pulumi plugin rm resource aws"],
    },
    {
      id: "infrastructure.destroy",
      reason: "Destroys deployed infrastructure and its data.",
      commands: `
        * <delete>
        azd down
        ecs-cli|nitric down
        ansible ${ABSENT} !--check|-C => --check
        aws-nuke --no-dry-run
        cloud-nuke aws|gcp => --dry-run
        awsweeper * => --dry-run
        salt-key|salt-cloud -d|-D|--delete|--delete-all|--destroy
        puppet node clean|deactivate
        terramate run ... destroy`,
      except: `
        pulumi|esc
        amplify remove
        amplify * remove
        puppet resource|module
        kamal prune
        ansible !${ABSENT}`,
      matches: ["npx aws-cdk@2 destroy --all", "sam delete", "serverless remove --stage prod", "azd down --purge"],
      ignores: ["cdk diff", "sls deploy", "serverless plugin uninstall -n a", "aws-nuke -c nuke.yml"],
    },
  ],
);
