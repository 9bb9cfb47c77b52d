import { words } from "../../base/names.ts";
import { type Program, program } from "../../model/program.ts";
import { changesNothing, deletes, deploys, sharedRule, stops } from "../../model/subcommand.ts";
import type { ToolSettings } from "../../model/target.ts";
import type { OptionList } from "../../syntax/options.ts";
import { asScript } from "../../syntax/shell/launch.ts";
import { REMOTE } from "../network/ssh.ts";
import { behind } from "../operands.ts";
import { stopsEverything } from "../shared-rules.ts";
import { hint, target } from "../targets/naming.ts";
import { awsAccount } from "./cloud-accounts.ts";
import { remotely } from "./elsewhere.ts";
import { deletesCluster } from "./kubernetes.ts";

export const destroysInfrastructure = sharedRule({
  id: "infrastructure.destroy",
  changes: "delete",
  reason: "Destroys deployed infrastructure and its data.",
  matches: ["npx aws-cdk@2 destroy --all", "sam delete", "serverless remove --stage prod", "azd down --purge"],
  ignores: ["cdk diff", "sls deploy", "serverless plugin uninstall -n a", "aws-nuke -c nuke.yml"],
});

/** `stage: prod`, or the default in `stage: ${opt:stage, 'prod'}`. The file has tags that are no plain YAML. */
const usualStage = ({ text }: ToolSettings) =>
  /^ {1,4}stage: *(?:\$\{opt:stage, *)?["']?([\w-]+)/m.exec(text("serverless.yml") ?? "")?.[1];

/** A tool that deploys to AWS. The options in `stages` name the environment. */
const deploysToAws = (
  options: OptionList,
  stages: readonly string[] = [],
  destroys = destroysInfrastructure,
): Omit<Program, "names"> => ({
  options: `profile= region= ${options}`,
  subcommands: [
    { ...destroys("* <delete>"), changes: "delete" },
    deploys("* deploy|sync|update|upgrade|rollback", "copilot * deploy"),
    changesNothing("* plugin", "* deploy list", "* deploy --no-execute*"),
  ],
  async reaches(call, settings) {
    const account = await awsAccount(call, settings);
    if (account?.isThrowaway) return [account];
    const stacks = call.operands.slice(1).map(settings.spell);
    const given = target("environment", call.flags.values(...stages).map(settings.spell));
    return [
      given ?? (stages.includes("stage") ? hint(target("environment", [usualStage(settings)])) : undefined),
      account,
      hint(target("app", [], stacks)),
    ];
  },
});

export default [
  program({
    names: words(`cdktf cdktf-cli azd amplify ampx sceptre stacker rain atmos terramate crossplane aws-nuke
      cloud-nuke awsweeper knife puppet salt-key salt-cloud nixops nitric taskcat ecs-cli ecspresso lambroll alchemy
      claudia`),
    subcommands: [
      destroysInfrastructure(`
        ecspresso|lambroll delete => --dry-run
        awsweeper * => --dry-run
        * <delete>
        azd down
        ecs-cli|nitric down
        aws-nuke --no-dry-run
        cloud-nuke aws|gcp => --dry-run
        salt-key|salt-cloud -d|-D|--delete|--delete-all|--destroy
        puppet node clean|deactivate
        terramate run ... destroy
        except amplify remove
        except amplify * remove
        except puppet resource|module`),
    ],
  }),
  program({ names: ["cdk", "aws-cdk", "cdklocal", "eb", "zappa"], ...deploysToAws("c|context= a|app=") }),
  program({
    names: ["sam", "samlocal"],
    ...deploysToAws("config-env= stack-name= t|template-file=", ["config-env", "stack-name"]),
  }),
  program({ names: ["serverless", "sls", "sst", "chalice"], ...deploysToAws("s|stage= aws-profile=", ["stage"]) }),
  program({ names: ["copilot"], ...deploysToAws("e|env= a|app= n|name=", ["env"]) }),
  program({ names: ["eksctl"], ...deploysToAws("c|cluster= n|name=", ["cluster"], deletesCluster) }),
  program({
    names: ["salt", "salt-ssh", "salt-call"],
    launches: (call) =>
      asScript(behind(call, ["cmd.run", "cmd.shell", "cmd.run_all"])?.operands.slice(0, 1) ?? [], REMOTE),
    subcommands: [
      stopsEverything("salt ... system.reboot|system.shutdown|system.poweroff|system.halt"),
      deploys("* ... state.apply|state.highstate|state.sls"),
      stops("* ... service.stop"),
      deletes("* ... pkg.remove|file.remove"),
      changesNothing("* ... test=true"),
    ],
    // The first operand chooses the minions.
    reaches: ({ invocation, operands }, { spell }) =>
      invocation.program === "salt-call" ? [] : [target("machine", [spell(operands[0])?.replaceAll("*", "")])],
    isGateway: true,
  }),
  program({ names: ["bolt"], launches: remotely("command run", "t|targets=") }),
];
