import { words } from "../../base/names.ts";
import { textAt } from "../../base/parsed.ts";
import type { Target, ToolSettings } from "../../model/target.ts";
import { type Call, command } from "../../syntax/command.ts";
import { Flags } from "../../syntax/options.ts";
import { hostOf } from "../targets/addresses.ts";
import { byOperand, switchedTo, target } from "../targets/naming.ts";

/** The engine on this machine holds a developer's volumes, so it is no more disposable than the machine is. */
const LOCAL_CONTEXTS = words("default desktop-linux desktop-windows rootless orbstack colima rancher-desktop");

const remoteHost = (address: string | undefined) =>
  /^(?:unix|npipe|fd):/.test(address ?? "") ? undefined : hostOf(address);

/** The Docker or Podman host, unless it is this machine. */
export async function engineOf(
  { invocation, flags: all, operands: [verb] }: Call,
  settings: ToolSettings,
): Promise<Target | undefined> {
  const { spell, variable } = settings;
  // Behind the subcommand, `-c` and `-H` belong to something else.
  const before = new Set(invocation.args.slice(0, verb && invocation.args.indexOf(verb)));
  const flags = new Flags();
  for (const flag of all.all) if (before.has(flag.word)) flags.all.push(flag);
  const named = spell(flags.value("context") ?? flags.value("connection"));
  const isPodman = invocation.program.startsWith("podman");
  const address = named
    ? undefined
    : (spell(flags.value("host") ?? flags.value("url")) ?? variable(isPodman ? "CONTAINER_HOST" : "DOCKER_HOST"));
  // Where both variables are set, the manual and the program differ on which one wins.
  const rival = flags.has("host", "url") ? undefined : variable(isPodman ? "CONTAINER_CONNECTION" : "DOCKER_CONTEXT");
  if (address) return target("docker", [remoteHost(address)], [rival]);
  if (isPodman) return target("docker", [named ?? variable("CONTAINER_CONNECTION")]);

  const folder = spell(flags.value("config")) ?? variable("DOCKER_CONFIG") ?? `${settings.home}/.docker`;
  const context =
    named ??
    variable("DOCKER_CONTEXT") ??
    switchedTo(settings, [[command("docker").sub("context use"), byOperand]]) ??
    textAt(await settings.parsed(`${folder}/config.json`, "json"), "currentContext");
  if (!context || LOCAL_CONTEXTS.includes(context)) return undefined;
  const file = `${folder}/contexts/meta/${await settings.digest("sha256", context)}/meta.json`;
  return target(
    "docker",
    [context],
    [remoteHost(textAt(await settings.parsed(file, "json"), "Endpoints", "docker", "Host"))],
  );
}
