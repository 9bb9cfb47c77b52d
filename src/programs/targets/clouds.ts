import type { Target } from "../../model/target.ts";
import { type Call, command, readCall } from "../../syntax/command.ts";
import { hostOf } from "./addresses.ts";
import type { TargetChange, Tool, ToolSettings } from "./tool.ts";
import {
  at,
  byOperand,
  byOption,
  listAt,
  startedBy,
  switchedTo,
  target,
  textAt,
  throwaway,
  variableAmong,
} from "./tool.ts";

/** LocalStack's host names, and its port on this machine. */
const LOCALSTACK =
  /^(?:\w+:\/\/)?(?:(?:[\w.-]+\.)?localstack(?:\.cloud)?(?::\d+)?|(?:localhost|127\.0\.0\.1):4566)\/?$/;

/** The options that name what a command changes, where that name may say more than the account's does. */
const RESOURCE_OPTIONS =
  "resource|cluster|db-instance-identifier|db-cluster-identifier|function-name|stack-name|table-name|bucket|environment-name|g|resource-group=";

/** What a command names as changed: the bucket that it writes to, or the cluster or group that it works in. */
function resourceOf({ flags, operands }: Call, { spell }: ToolSettings): Target | undefined {
  const bucket = /^(?:s3|gs):\/\/([^/]+)/.exec(spell(operands.at(-1)) ?? "")?.[1];
  return target("account", [], [bucket, ...flags.values("resource").map(spell)]);
}

/** The profile that an AWS client works as. */
export async function awsAccount({ flags, invocation }: Call, settings: ToolSettings): Promise<Target | undefined> {
  const { spell, variable } = settings;
  const vault = startedBy(invocation, ["aws-vault"]);
  const inVault = vault && readCall(command("aws-vault", "d|duration= region=").sub("exec"), vault)?.operands[0];
  // Keys in the environment go before a profile there.
  const inherited = variable("AWS_ACCESS_KEY_ID") && !settings.isGuessing ? [] : ["AWS_PROFILE", "AWS_DEFAULT_PROFILE"];
  const profile = spell(flags.value("profile") ?? inVault) ?? variableAmong(settings, ["AWS_VAULT", ...inherited]);

  const config = await settings.parsed(variable("AWS_CONFIG_FILE") ?? `${settings.home}/.aws/config`, "ini");
  const section = at(config, profile && profile !== "default" ? `profile ${profile}` : "default");
  const endpoint =
    spell(flags.value("endpoint-url")) ?? variable("AWS_ENDPOINT_URL") ?? textAt(section, "endpoint_url");
  const isLocal = endpoint
    ? LOCALSTACK.test(endpoint)
    : invocation.program.endsWith("local") || profile === "localstack";
  if (isLocal) return throwaway(target("account", ["LocalStack"]));
  // An account's number tells nothing by itself, but a policy may list it.
  const account = textAt(section, "sso_account_id") ?? textAt(section, "role_arn")?.split(":")[4];
  return target("account", [profile], [account, hostOf(endpoint)]);
}

async function googleProject({ flags }: Call, settings: ToolSettings): Promise<Target | undefined> {
  const { spell, variable } = settings;
  const given = spell(flags.value("project")) ?? variable("CLOUDSDK_CORE_PROJECT");
  if (given) return target("account", [given]);

  const config = command("gcloud").sub("config");
  const folder = variable("CLOUDSDK_CONFIG") ?? `${settings.home}/.config/gcloud`;
  const configuration =
    spell(flags.value("configuration")) ??
    variable("CLOUDSDK_ACTIVE_CONFIG_NAME") ??
    switchedTo(settings, [[config.sub("configurations activate"), byOperand]]) ??
    settings.text(`${folder}/active_config`)?.trim();
  const set = switchedTo(settings, [[config.sub("set project|core/project"), byOperand]]);
  if (set) return target("account", [set]);
  const file = await settings.parsed(`${folder}/configurations/config_${configuration ?? "default"}`, "ini");
  return target("account", [textAt(file, "core", "project")], [configuration]);
}

async function azureSubscription({ flags }: Call, settings: ToolSettings): Promise<Target | undefined> {
  const set = command("az", "s|n|name|subscription=").sub("account set");
  const chosen = settings.spell(flags.value("subscription")) ?? switchedTo(settings, [[set, byOption("subscription")]]);
  const folder = settings.variable("AZURE_CONFIG_DIR") ?? `${settings.home}/.azure`;
  const known = listAt(await settings.parsed(`${folder}/azureProfile.json`, "json"), "subscriptions").find((each) =>
    chosen ? textAt(each, "id") === chosen : at(each, "isDefault") === true,
  );
  return target("account", [textAt(known, "name") ?? chosen], [textAt(known, "id")]);
}

const inAccount =
  (accountOf: typeof awsAccount): Tool["reaches"] =>
  async (call, settings) => {
    const account = await accountOf(call, settings);
    return account?.isThrowaway ? [account] : [account, resourceOf(call, settings)];
  };

/** A copy into a bucket, and not out of one. */
function upload({ operands }: Call): TargetChange | undefined {
  const words = operands.map(({ text }) => text);
  const copies = words.slice(0, 2).some((word) => ["cp", "mv", "sync", "rsync"].includes(word));
  return copies && /^(?:s3|gs):\/\//.test(words.at(-1) ?? "") ? "overwrite" : undefined;
}

/** Behind one of these verbs come names, which may be any word. */
const READS = "* ... list|describe|show|get|read|logs|log|ssh|connect|wait|what-if|validate|create";

export const CLOUD_TOOLS: readonly Tool[] = [
  {
    names: "aws awslocal",
    isGateway: true,
    options: `${RESOURCE_OPTIONS} endpoint-url= exclude= include= acl= cache-control= content-type= query=`,
    changes: {
      delete: "* <delete>\n* s3 rb",
      stop: "* * stop-*|disable-*|suspend-*|detach-*|disassociate-*",
      deploy: "* * deploy|create-deployment|update-service|update-function-code|update-stack|execute-change-set",
      overwrite: "* * update-*|modify-*|put-*|replace-*|restore-*|reset-*|change-*|set-*|rotate-*",
    },
    except: `
      * configure|sso|sts
      * * update-kubeconfig|put-metric-data|put-log-events|put-events|put-record*|stop-query*
      * ssm put-parameter !--overwrite
      * ecs update-service --force-new-deployment !--task-definition|--desired-count`,
    change: upload,
    reaches: inAccount(awsAccount),
  },
  {
    names: "gcloud gsutil bq",
    isGateway: true,
    options: `${RESOURCE_OPTIONS} project|project_id= configuration= z|zone= x|exclude=`,
    changes: {
      delete: "* <delete>\ngsutil rb",
      stop: "gcloud ... stop|suspend|pause|disable",
      deploy: "gcloud ... deploy|replace|update-traffic|set-traffic|upgrade|rollback",
      overwrite: `
        gcloud ... update|patch|import|restore|resize|set-*
        bq load|query --replace`,
    },
    except: `${READS}\ngcloud config|auth|components`,
    change: upload,
    reaches: inAccount(googleProject),
  },
  {
    names: "az",
    isGateway: true,
    options: `${RESOURCE_OPTIONS} subscription= n|name=`,
    changes: {
      delete: "* <delete>",
      stop: "* ... stop|deallocate|pause",
      deploy: `
        * ... deploy|up|swap|upgrade|config-zip
        * deployment ... create`,
      overwrite: "* ... update|set|restore|scale|resize|upload-batch",
    },
    except: "* account|config|configure|extension|bicep|upgrade\n* ... list|show|what-if|validate|wait",
    reaches: inAccount(azureSubscription),
  },
];
