import { textAt } from "../../base/parsed.ts";
import { basename, foldersUpFrom, resolvePath } from "../../base/paths.ts";
import { program } from "../../model/program.ts";
import { deploys } from "../../model/subcommand.ts";
import type { Target, ToolSettings } from "../../model/target.ts";
import { type Call, command } from "../../syntax/command.ts";
import { switchedTo, target } from "../targets/naming.ts";
import { hintedAccount } from "./cloud-accounts.ts";

const OPTIONS = "s|stack= C|cwd= m|message= t|target= v|verbose= color=";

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
  const select = command("pulumi", OPTIONS).sub("stack select|init");
  const [noun, verb, removed] = operands;
  const stack =
    spell(flags.value("stack") ?? (noun?.text === "stack" && verb?.text === "rm" ? removed : undefined)) ??
    settings.variable("PULUMI_STACK") ??
    switchedTo(settings, [[select, (call) => spell(call.flags.value("stack") ?? call.operands[0])]]) ??
    (await selectedStack(resolvePath(spell(flags.value("cwd")) ?? ".", invocation.cwd), settings));
  return target("workspace", [stack && basename(stack)]);
}

export default program({
  names: ["pulumi", "esc"],
  options: OPTIONS,
  reaches: async (call, settings) => [await pulumiStack(call, settings), await hintedAccount(call, settings)],
  subcommands: [
    {
      id: "pulumi.destroy",
      changes: "delete",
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
        pulumi refresh --yes|-y|--skip-preview|-f => --preview-only
        pulumi up|update --yes|-y|--skip-preview|-f
        pulumi cancel
        esc env rm`,
      matches: ["pulumi stack rm prod", "pulumi state delete urn", "pulumi up -y"],
      ignores: ["pulumi up", "pulumi config rm key", "pulumi plugin rm resource aws"],
    },
    deploys("pulumi up|update"),
  ],
});
