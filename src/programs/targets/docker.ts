import type { Target } from "../../model/target.ts";
import { type Call, command } from "../../syntax/command.ts";
import { Flags, skipOptions } from "../../syntax/options.ts";
import { hostOf } from "./addresses.ts";
import type { Tool, ToolSettings } from "./tool.ts";
import { byOperand, switchedTo, target, textAt } from "./tool.ts";

/** Those that stand before the subcommand. Behind it, `-c` and `-H` belong to something else. */
const DAEMON_OPTIONS =
  "H|host|url= c|context|connection= config= l|log-level= f|file= p|project-name= tlscacert= tlscert= tlskey=";

/** The engine on this machine holds a developer's volumes, so it is no more disposable than the machine is. */
const LOCAL_CONTEXTS = [
  "default",
  "desktop-linux",
  "desktop-windows",
  "rootless",
  "orbstack",
  "colima",
  "rancher-desktop",
];

const remoteHost = (address: string | undefined) =>
  /^(?:unix|npipe|fd):/.test(address ?? "") ? undefined : hostOf(address);

async function engineOf({ invocation }: Call, settings: ToolSettings): Promise<Target | undefined> {
  const { spell, variable } = settings;
  const flags = new Flags();
  skipOptions(invocation.args, 0, DAEMON_OPTIONS, {}, flags);
  const named = spell(flags.value("context"));
  const isPodman = invocation.program.startsWith("podman");
  const address = named
    ? undefined
    : (spell(flags.value("host")) ?? variable(isPodman ? "CONTAINER_HOST" : "DOCKER_HOST"));
  if (address) return target("docker", [remoteHost(address)]);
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

export const DOCKER_TOOLS: readonly Tool[] = [
  {
    names: "docker docker-compose podman podman-compose",
    isGateway: true,
    options: "H|host|url= c|context|connection= p|project-name= file= env-file= t|time|timeout= s|signal=",
    changes: {
      stop: `
        * stop|kill|pause|down
        * container|compose|pod stop|kill|pause|down
        * service scale ... *=0`,
      delete: `
        * rm
        * container|compose|pod|volume|network|service|stack|secret|config rm|remove
        * container|volume|system prune`,
      deploy: `
        *-compose up
        * compose|stack up|deploy
        * service update|rollback`,
    },
    except: "* kill --signal=*hup|-s=*hup|--signal=*usr*|-s=*usr*",
    reaches: async (call, settings) => [await engineOf(call, settings)],
  },
];
