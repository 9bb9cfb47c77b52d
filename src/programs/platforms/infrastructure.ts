import { family, program } from "../../model/program.ts";
import type { ToolSettings } from "../../model/target.ts";
import type { OptionList } from "../../syntax/options.ts";
import { asScript } from "../../syntax/shell/launch.ts";
import { REMOTE } from "../network/ssh.ts";
import { behind } from "../operands.ts";
import { table } from "../subcommands/table.ts";
import { hint, target } from "../targets/naming.ts";
import { awsAccount } from "./cloud-accounts.ts";
import { remotely } from "./elsewhere.ts";

export const DESTROYS_INFRASTRUCTURE = {
  id: "infrastructure.destroy",
  reason: "Destroys deployed infrastructure and its data.",
  matches: ["npx aws-cdk@2 destroy --all", "sam delete", "serverless remove --stage prod", "azd down --purge"],
  ignores: ["cdk diff", "sls deploy", "serverless plugin uninstall -n a", "aws-nuke -c nuke.yml"],
};

const stackRules = family(
  `cdk aws-cdk cdklocal cdktf cdktf-cli sam samlocal sst serverless sls azd copilot amplify ampx chalice zappa eb sceptre
  stacker rain atmos terramate crossplane aws-nuke cloud-nuke awsweeper knife puppet salt-key salt-cloud nixops kamal
  nitric taskcat ecs-cli ecspresso lambroll alchemy claudia`,
  () =>
    table({
      ...DESTROYS_INFRASTRUCTURE,
      commands: `
        ecspresso|lambroll delete => --dry-run
        awsweeper * => --dry-run
        * <delete>
        azd down
        ecs-cli|nitric down
        aws-nuke --no-dry-run
        cloud-nuke aws|gcp => --dry-run
        salt-key|salt-cloud -d|-D|--delete|--delete-all|--destroy
        puppet node clean|deactivate
        terramate run ... destroy`,
      except: `
        amplify remove
        amplify * remove
        puppet resource|module
        kamal prune`,
    }),
);

/** `stage: prod`, or the default in `stage: ${opt:stage, 'prod'}`. The file has tags that are no plain YAML. */
const usualStage = ({ text }: ToolSettings) =>
  /^ {1,4}stage: *(?:\$\{opt:stage, *)?["']?([\w-]+)/m.exec(text("serverless.yml") ?? "")?.[1];

/** A tool that deploys to AWS. The options in `stages` name the environment. */
const deploysToAws = (names: readonly string[], options: OptionList, ...stages: string[]) =>
  program({
    names,
    options: `profile= region= ${options}`,
    changes: {
      delete: "* <delete>",
      deploy: "* deploy|sync|update|upgrade|rollback\ncopilot * deploy",
      except: "* plugin\n* deploy list\n* deploy --no-execute*",
    },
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

const stackTools = [
  deploysToAws(["cdk", "aws-cdk", "cdklocal", "eb", "zappa"], "c|context= a|app="),
  deploysToAws(["sam", "samlocal"], "config-env= stack-name= t|template-file=", "config-env", "stack-name"),
  deploysToAws(["serverless", "sls", "sst", "chalice"], "s|stage= aws-profile=", "stage"),
  deploysToAws(["copilot"], "e|env= a|app= n|name=", "env"),
  deploysToAws(["eksctl"], "c|cluster= n|name=", "cluster"),
  program({
    names: ["salt", "salt-ssh", "salt-call"],
    launches: (call) =>
      asScript(behind(call, ["cmd.run", "cmd.shell", "cmd.run_all"])?.operands.slice(0, 1) ?? [], REMOTE),
    changes: {
      deploy: "* ... state.apply|state.highstate|state.sls",
      stop: "* ... service.stop",
      delete: "* ... pkg.remove|file.remove",
      except: "* ... test=true",
    },
    // The first operand chooses the minions.
    reaches: ({ invocation, operands }, { spell }) =>
      invocation.program === "salt-call" ? [] : [target("machine", [spell(operands[0])?.replaceAll("*", "")])],
    isGateway: true,
  }),
  program({ names: ["bolt"], launches: remotely("command run", "t|targets=") }),
];

export default [stackRules, ...stackTools];
