import { foldersUpFrom, resolvePath } from "../../base/paths.ts";
import type { Target } from "../../model/target.ts";
import { type Call, command } from "../../syntax/command.ts";
import { basename } from "../../syntax/shell/word.ts";
import { awsAccount } from "./clouds.ts";
import type { Tool, ToolSettings } from "./tool.ts";
import { byOperand, hint, switchedTo, target, textAt, throwaway } from "./tool.ts";

const TERRAFORM = "terraform tofu opentofu terragrunt tf tg tflocal";
const TERRAFORM_OPTIONS = "chdir|working-dir|terragrunt-working-dir= var-file= var= target= out=";

function terraformWorkspace({ flags, invocation }: Call, settings: ToolSettings): Target | undefined {
  const { spell, variable } = settings;
  if (invocation.program === "tflocal") return throwaway(target("account", ["LocalStack"]));
  const folder = spell(flags.value("chdir")) ?? ".";
  const select = command(TERRAFORM.split(" "), TERRAFORM_OPTIONS, { singleDash: true }).sub("workspace select|new");
  const data = variable("TF_DATA_DIR") ?? ".terraform";
  const workspace =
    variable("TF_WORKSPACE") ??
    switchedTo(settings, [[select, byOperand]]) ??
    settings.text(`${data.startsWith("/") ? data : `${folder}/${data}`}/environment`)?.trim();
  if (workspace && workspace !== "default") return target("workspace", [workspace], varFiles(flags, settings));
  // Without workspaces, each environment has a folder or a file of variables. `live` is the usual name for their parent.
  const folders = (resolvePath(folder, invocation.cwd) ?? folder).split("/").slice(-2);
  const names = [...varFiles(flags, settings), ...folders.filter((name) => !name.endsWith("live"))];
  return hint(target("workspace", [], names));
}

const varFiles = (flags: Call["flags"], { spell }: ToolSettings) =>
  flags.values("var-file").map((file) => spell(file)?.split("/").slice(-2).join("/"));

/** Pulumi keeps the selected stack in a file that is named after the project, and the path of its Pulumi.yaml. */
async function selectedStack(folder: string | undefined, settings: ToolSettings): Promise<string | undefined> {
  const paths = [...(folder ? foldersUpFrom(folder) : [])].flatMap((each) => [
    `${each}/Pulumi.yaml`,
    `${each}/Pulumi.yml`,
  ]);
  const path = paths.find(settings.text);
  if (!path) return undefined;
  const project = textAt(await settings.parsed(path, "yaml"), "name");
  const home = settings.variable("PULUMI_HOME") ?? `${settings.home}/.pulumi`;
  const file = `${home}/workspaces/${project}-${await settings.digest("sha1", path)}-workspace.json`;
  return textAt(await settings.parsed(file, "json"), "stack");
}

async function pulumiStack({ flags, operands, invocation }: Call, settings: ToolSettings): Promise<Target | undefined> {
  const { spell } = settings;
  const select = command("pulumi", "s|stack= C|cwd=").sub("stack select|init");
  const [noun, verb, removed] = operands;
  const stack =
    spell(flags.value("stack") ?? (noun?.text === "stack" && verb?.text === "rm" ? removed : undefined)) ??
    settings.variable("PULUMI_STACK") ??
    switchedTo(settings, [[select, (call) => spell(call.flags.value("stack") ?? call.operands[0])]]) ??
    (await selectedStack(resolvePath(spell(flags.value("cwd")) ?? ".", invocation.cwd), settings));
  return target("workspace", [stack && basename(stack)]);
}

/** Code may name credentials of its own, so the shell's profile is only a hint. */
const hintedAccount = async (call: Call, settings: ToolSettings) => hint(await awsAccount(call, settings));

export const WORKSPACE_TOOLS: readonly Tool[] = [
  {
    names: TERRAFORM,
    options: TERRAFORM_OPTIONS,
    style: { singleDash: true },
    changes: {
      delete: "* destroy\n* apply --destroy\nterragrunt|tg run-all|run|stack ... destroy",
      deploy: "* apply\nterragrunt|tg run-all|run|stack ... apply",
    },
    reaches: async (call, settings) =>
      // `workspace delete` names another workspace than the one that is selected.
      call.operands[0]?.text === "workspace"
        ? []
        : [terraformWorkspace(call, settings), await hintedAccount(call, settings)],
  },
  {
    names: "pulumi",
    options: "s|stack= C|cwd=",
    changes: { delete: "* destroy|down|dn", deploy: "* up|update" },
    reaches: async (call, settings) => [await pulumiStack(call, settings), await hintedAccount(call, settings)],
  },
  {
    names: "cdk aws-cdk cdklocal sam samlocal serverless sls sst copilot eb zappa chalice eksctl",
    options: "s|stage|e|env|config-env|stack-name|cluster= profile|aws-profile= c|context=",
    changes: { delete: "* <delete>", deploy: "* deploy|sync|update|upgrade|rollback\ncopilot * deploy" },
    except: "* plugin\n* deploy list\n* deploy --no-execute*",
    async reaches(call, settings) {
      const account = await awsAccount(call, settings);
      if (account?.isThrowaway) return [account];
      const stacks = call.operands.slice(1).map(settings.spell);
      return [
        target("environment", [settings.spell(call.flags.value("stage"))]),
        account,
        hint(target("app", [], stacks)),
      ];
    },
  },
];
