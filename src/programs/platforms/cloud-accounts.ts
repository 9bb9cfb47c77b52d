import { at, listAt, textAt } from "../../base/parsed.ts";
import type { Target, Targeting, ToolSettings } from "../../model/target.ts";
import { type Call, command, readCall } from "../../syntax/command.ts";
import { hostOf } from "../targets/addresses.ts";
import {
  byOperand,
  byOption,
  hint,
  startedBy,
  switchedTo,
  target,
  throwaway,
  variableAmong,
} from "../targets/naming.ts";

/** LocalStack's host names, and its port on this machine. */
const LOCALSTACK =
  /^(?:\w+:\/\/)?(?:(?:[\w.-]+\.)?localstack(?:\.cloud)?(?::\d+)?|(?:localhost|127\.0\.0\.1):4566)\/?$/;

/** What a command names as changed: the bucket that it writes to, or the cluster or group that it works in. */
function resourceOf(
  options: readonly string[],
  { flags, operands }: Call,
  { spell }: ToolSettings,
): Target | undefined {
  const bucket = /^(?:s3|gs):\/\/([^/]+)/.exec(spell(operands.at(-1)) ?? "")?.[1];
  return target("account", [], [bucket, ...flags.values(...options).map(spell)]);
}

/** The profile that an AWS client works as. */
export async function awsAccount(
  { flags, operands, invocation }: Call,
  settings: ToolSettings,
): Promise<Target | undefined> {
  const { spell, variable } = settings;
  const vault = startedBy(invocation, ["aws-vault"]);
  const inVault = vault && readCall(command("aws-vault", "d|duration= region=").sub("exec"), vault)?.operands[0];
  // Keys in the environment go before a profile there.
  const inherited = variable("AWS_ACCESS_KEY_ID") && !settings.isGuessing ? [] : ["AWS_PROFILE", "AWS_DEFAULT_PROFILE"];
  const given = spell(flags.value("profile") ?? flags.value("aws-profile") ?? inVault) ?? variable("AWS_VAULT");
  // Where both variables are set, the versions of the client differ on which one wins.
  const profiles = given ? [given] : [...new Set(inherited.flatMap((name) => variable(name) ?? []))];
  const [profile] = profiles;
  if (profiles.length > 1) return hint(target("account", [], profiles));

  const config = await settings.parsed(variable("AWS_CONFIG_FILE") ?? `${settings.home}/.aws/config`, "ini");
  // The parser nests a section at each dot in its name.
  const section = at(config, ...(profile && profile !== "default" ? `profile ${profile}` : "default").split("."));
  const service = operands[0]?.text.replace(/^s3api$/, "s3").replaceAll("-", "_") ?? "";
  const configured =
    variableAmong(settings, [`AWS_ENDPOINT_URL_${service.toUpperCase()}`, "AWS_ENDPOINT_URL"]) ??
    // A `services` section may give each service an endpoint of its own.
    (at(section, "services") ? undefined : textAt(section, "endpoint_url"));
  const isIgnored = variable("AWS_IGNORE_CONFIGURED_ENDPOINT_URLS") ?? at(section, "ignore_configured_endpoint_urls");
  const endpoint = spell(flags.value("endpoint-url")) ?? (/^true$/i.test(String(isIgnored)) ? undefined : configured);
  const isLocal = endpoint
    ? LOCALSTACK.test(endpoint)
    : invocation.program.endsWith("local") || profile === "localstack";
  if (isLocal) return throwaway(target("account", ["LocalStack"]));
  // An account's number tells nothing by itself, but a policy may list it.
  const account = textAt(section, "sso_account_id") ?? textAt(section, "role_arn")?.split(":")[4];
  return target("account", [profile], [account, hostOf(endpoint)]);
}

export async function googleProject({ flags }: Call, settings: ToolSettings): Promise<Target | undefined> {
  const { spell, variable } = settings;
  const given = spell(flags.value("project") ?? flags.value("project_id")) ?? variable("CLOUDSDK_CORE_PROJECT");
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

export async function azureSubscription({ flags }: Call, settings: ToolSettings): Promise<Target | undefined> {
  const set = command("az", "s|n|name|subscription=").sub("account set");
  const chosen = settings.spell(flags.value("subscription")) ?? switchedTo(settings, [[set, byOption("subscription")]]);
  const folder = settings.variable("AZURE_CONFIG_DIR") ?? `${settings.home}/.azure`;
  const known = listAt(await settings.parsed(`${folder}/azureProfile.json`, "json"), "subscriptions").find((each) =>
    chosen ? textAt(each, "id") === chosen : at(each, "isDefault") === true,
  );
  return target("account", [textAt(known, "name") ?? chosen], [textAt(known, "id")]);
}

/** The values of `options` name what is changed, and that name may say more than the account's does. */
export const inAccount =
  (accountOf: typeof awsAccount, options: readonly string[]): NonNullable<Targeting["reaches"]> =>
  async (call, settings) => {
    const account = await accountOf(call, settings);
    return account?.isThrowaway ? [account] : [account, resourceOf(options, call, settings)];
  };

/** Code may name credentials of its own, so the shell's profile is only a hint. */
export const hintedAccount = async (call: Call, settings: ToolSettings) => hint(await awsAccount(call, settings));
