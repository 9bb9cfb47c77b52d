import { at, textAt } from "../../base/parsed.ts";
import { resolvePath } from "../../base/paths.ts";
import { program } from "../../model/program.ts";
import { deploys } from "../../model/subcommand.ts";
import { rewritten } from "../../model/suggest.ts";
import type { Target, ToolSettings } from "../../model/target.ts";
import { type Call, command } from "../../syntax/command.ts";
import { worksBare } from "../everyday.ts";
import { byOperand, hint, switchedTo, target, throwaway } from "../targets/naming.ts";
import { hintedAccount } from "./cloud-accounts.ts";

const TERRAFORM = ["terraform", "tofu", "opentofu", "terragrunt", "tf", "tg", "tflocal", "terraspace"];
const TERRAFORM_OPTIONS =
  "chdir= working-dir= terragrunt-working-dir= log-level= var-file= var= target= out= replace= parallelism= lock-timeout= state=";

async function terraformWorkspace({ flags, invocation }: Call, settings: ToolSettings): Promise<Target | undefined> {
  const { spell, variable } = settings;
  if (invocation.program === "tflocal") return throwaway(target("account", ["LocalStack"]));
  const folder = spell(flags.values("chdir", "working-dir", "terragrunt-working-dir").at(-1)) ?? ".";
  const select = command(TERRAFORM, TERRAFORM_OPTIONS, { singleDash: true }).sub("workspace select|new");
  const data = variable("TF_DATA_DIR") ?? ".terraform";
  const dataFolder = data.startsWith("/") ? data : `${folder}/${data}`;
  const workspace =
    variable("TF_WORKSPACE") ??
    switchedTo(settings, [[select, byOperand]]) ??
    settings.text(`${dataFolder}/environment`)?.trim();
  if (workspace && workspace !== "default") return target("workspace", [workspace], varFiles(flags, settings));
  // Without workspaces, each environment has a folder, a file of variables or a place for its state.
  const folders = (resolvePath(folder, invocation.cwd) ?? folder).split("/").slice(-2);
  const backend = at(await settings.parsed(`${dataFolder}/terraform.tfstate`, "json"), "backend", "config");
  const state = (textAt(backend, "key") ?? textAt(backend, "prefix"))?.split("/") ?? [];
  // `live` is the usual name for the parent of all environments.
  const names = [...varFiles(flags, settings), ...[...folders, ...state].filter((name) => !name.endsWith("live"))];
  return hint(target("workspace", [], names));
}

const varFiles = (flags: Call["flags"], { spell }: ToolSettings) =>
  flags.values("var-file").map((file) => spell(file)?.split("/").slice(-2).join("/"));

/** A saved plan is shown, and not made again. `show` takes next to none of the options of `apply`. */
function asPlan({ invocation, operands: [verb, saved] }: Call): string {
  const isSaved = verb?.text === "apply" && saved !== undefined;
  return rewritten(invocation, ({ text }) => {
    if (text === "destroy") return "plan -destroy";
    if (text === "apply") return isSaved ? "show" : "plan";
    const isRefused = isSaved ? /^-(?!-?(?:chdir=|no-color))[\w-]+(?:=|$)/ : /^--?(?:auto-approve|force)/;
    return isRefused.test(text) ? "" : undefined;
  });
}

export default program({
  names: TERRAFORM,
  options: TERRAFORM_OPTIONS,
  style: { singleDash: true },
  reaches: async (call, settings) =>
    // `workspace delete` names another workspace than the one that is selected.
    call.operands[0]?.text === "workspace"
      ? []
      : [await terraformWorkspace(call, settings), await hintedAccount(call, settings)],
  subcommands: [
    {
      id: "terraform.destroy",
      reason: "Destroys the infrastructure that it manages.",
      advice: "A plan lists what would go.",
      changes: "delete",
      commands: `
        * destroy|destroy-all
        * apply --destroy
        terragrunt|tg run-all|run|stack ... destroy
        terragrunt|tg run-all|run|stack ... apply --destroy
        terragrunt|tg run ... apply *-destroy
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
        * apply --auto-approve
        terragrunt|tg apply-all
        terragrunt|tg apply --all|-a
        terragrunt|tg run-all|stack ... apply
        terragrunt|tg run ... apply --all|-a|--auto-approve|--non-interactive
        terragrunt|tg run ... apply ... *-auto-approve`,
      // Over many units, Terragrunt adds -auto-approve itself.
      suggest: asPlan,
      matches: [
        "terragrunt run --all apply",
        "terraform apply -auto-approve",
        "tofu apply --auto-approve -var-file=prod.tfvars",
      ],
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
        * state rm|mv|remove|move ^ => -dry-run
        * state push|replace-provider
        * workspace|env delete
        * force-unlock|taint
        terragrunt|tg backend delete`,
      matches: ["terraform state rm aws_db_instance.main", "terraform workspace delete prod", "tofu force-unlock 12"],
      ignores: ["terraform state list", "terraform state rm -dry-run a.b", "terraform untaint a.b"],
    },
    deploys("* apply", "terragrunt|tg run-all|run|stack ... apply"),
    worksBare("terraform|tofu init|validate|fmt|plan|show|version"),
    { commands: "* workspace", printsNoSecrets: true },
  ],
});
