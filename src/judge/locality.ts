// Source code leaves this machine only if the policy says so. An address here may still lead somewhere else.
import { attempt } from "../base/attempt.ts";
import { readText } from "../base/os/files.ts";
import { listenersOn } from "../base/os/listeners.ts";
import type { Environment } from "../base/os/places.ts";
import { basename } from "../base/paths.ts";
import type { Policy } from "../policy/policy.ts";
import { type Backend, type CommandBackend, describeBackend, type HttpBackend } from "./backend.ts";

const LOCAL_PROGRAMS = ["llama-cli", "llama-completion", "llama-run", "llamafile"];
/** Tunnels and gateways. */
const FORWARDERS = [
  ...[
    "ssh",
    "sshd",
    "sshd-session",
    "autossh",
    "socat",
    "ncat",
    "kubectl",
    "oc",
    "cloudflared",
    "gcloud",
    "tsh",
    "code",
  ],
  ...["session-manager-plugin", "litellm"],
];
/** Ollama's cloud models, and those whose weights only their makers have. */
const HOSTED_MODEL = /[:-]cloud$|(?:^|[/.])(?:claude|gemini|grok|gpt-\d|o\d\b)/i;

function staysOnMachine(address: string): boolean {
  const url = attempt(() => new URL(address));
  if (!url || !/^(?:localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(url.hostname)) return false;
  // An interpreter's script is its second word.
  const names = listenersOn(Number(url.port || (url.protocol === "https:" ? 443 : 80))).flatMap((words) =>
    words.slice(0, 2),
  );
  return !names.some((name) => FORWARDERS.includes(basename(name).replace(/[: ].*/, "")));
}

/** `ollama cp` can give a cloud model any name, but its manifest still lists no weights. */
function isHosted(model: string, env: Environment): boolean {
  const [name = "", tag = "latest"] = model.split(":");
  const path = `manifests/registry.ollama.ai/${name.includes("/") ? name : `library/${name}`}/${tag}`;
  const stores = [env.OLLAMA_MODELS ?? `${env.HOME}/.ollama/models`, "/usr/share/ollama/.ollama/models"];
  const manifests = stores.flatMap((store) => attempt(() => readText(`${store}/${path}`)) ?? []);
  return HOSTED_MODEL.test(model) || manifests.some((text) => !/image\.(?:model|tensor)/.test(text));
}

/** A key or a header of one's own is what a gateway asks for. */
function isLocalServer({ kind, url = "", model, proxy, key_env, key_file, headers }: HttpBackend, env: Environment) {
  const isGateway = proxy ?? key_env ?? key_file ?? headers ?? (kind === "anthropic" && !model);
  return !isGateway && !(model && isHosted(model, env)) && staysOnMachine(url);
}

function isLocalProgram({ program, args }: CommandBackend, env: Environment): boolean {
  if (basename(program) === "ollama") {
    const [, scheme, host, port] = /^(\w+:\/\/)?(.*?)(:\d+)?\/?$/.exec(env.OLLAMA_HOST?.trim() ?? "") ?? [];
    const address = `${scheme ?? "http://"}${host || "localhost"}${port ?? (scheme ? "" : ":11434")}`;
    return !args.some((word) => isHosted(word, env)) && staysOnMachine(address);
  }
  const usesOthers = env.LLAMA_ARG_RPC || args.some((word) => /^--(?:rpc|server)/.test(word));
  return LOCAL_PROGRAMS.includes(basename(program)) && !usesOthers;
}

const settingIn = ({ judge }: Policy) => (typeof judge === "object" ? judge.send_scripts : undefined);

export const sendsScripts = (policy: Policy, backend: Backend, env: Environment): boolean =>
  settingIn(policy) ?? (backend.kind === "command" ? isLocalProgram(backend, env) : isLocalServer(backend, env));

/** For `install`. */
export function scriptsNotice(policy: Policy, backend: Backend, env: Environment): string {
  const isSent = sendsScripts(policy, backend, env);
  const lead = `The text of scripts is ${isSent ? "sent, redacted," : "not sent"} to ${describeBackend(backend)}`;
  if (settingIn(policy) !== undefined) return `${lead}, as the policy has send_scripts = ${isSent}.`;
  const why = isSent ? "which is on this machine" : "which may not be on this machine";
  return `${lead}, ${why}. To change that, set send_scripts = ${!isSent} under [judge] in the policy.`;
}
