// The commands that take a tab's keyboard to another machine, a container or another user.
import { basename } from "../../base/paths.ts";
import { SSH_OPTIONS } from "../../programs/network/ssh.ts";
import { LEADING, parseOptions } from "../../syntax/options.ts";
import { literal } from "../../syntax/shell/word.ts";

/** Where a command leads, as far as its words tell. */
export interface Passage {
  readonly to: "machine" | "user";
  readonly address?: string | undefined;
  readonly user?: string | undefined;
}

const REMOTE_SHELLS = ["ssh", "autossh", "mosh", "dbclient", "telnet", "rlogin"];
const OTHER_ROOTS = ["chroot", "arch-chroot", "schroot", "nsenter", "systemd-nspawn", "lxc-attach", "mosh-client"];
const GATEWAYS = [
  ...["kubectl", "oc", "docker", "docker-compose", "podman", "nerdctl", "lxc", "incus", "machinectl", "heroku"],
  ...["fly", "flyctl", "vagrant", "multipass", "limactl", "minikube", "adb", "virsh", "aws", "toolbox", "distrobox"],
];
const WAYS_IN = ["exec", "run", "attach", "debug", "ssh", "rsh", "shell", "enter", "login", "console", "start-session"];
const USER_SWITCHES = ["sudo", "sudo-rs", "doas", "pkexec", "run0", "su", "ksu", "runuser", "login"];

/** The words behind the first of these programs, which may itself stand behind `sudo`, `gcloud compute` and the like. */
function argumentsOf(programs: readonly string[], words: readonly string[]) {
  const at = words.findIndex((word) => programs.includes(basename(word)));
  return at < 0 ? undefined : words.slice(at + 1).map(literal);
}

function throughSsh(words: readonly string[]): Passage | undefined {
  const { flags, operands } = parseOptions(argumentsOf(REMOTE_SHELLS, words) ?? [], SSH_OPTIONS, LEADING);
  const groups = /^(?:ssh:\/\/)?(?:(?<user>.*)@)?(?<address>[^@]+?)(?::\d+)?$/.exec(operands[0]?.text ?? "")?.groups;
  return groups && { to: "machine", address: groups.address, user: groups.user ?? flags.value("l")?.text };
}

function throughGateway(words: readonly string[]): Passage | undefined {
  if (argumentsOf(OTHER_ROOTS, words)) return { to: "machine" };
  const args = argumentsOf(GATEWAYS, words) ?? [];
  const { flags, operands } = parseOptions(args, "context= n|namespace= a|app= H|host= c=");
  const address = ["context", "host", "namespace", "app"].flatMap((name) => flags.value(name)?.text ?? []).join("/");
  return operands.some(({ text }) => WAYS_IN.includes(text))
    ? { to: "machine", address: address || undefined }
    : undefined;
}

function throughSwitch(words: readonly string[]): Passage | undefined {
  if (!USER_SWITCHES.includes(basename(words[0] ?? ""))) return undefined;
  // Of `sudo su - other`, the last one decides.
  const at = words.findLastIndex((word) => USER_SWITCHES.includes(basename(word)));
  const args = words.slice(at + 1).filter((word) => word !== "-");
  const isLikeSu = ["su", "ksu", "runuser", "login"].includes(basename(words[at] ?? ""));
  const { flags, operands } = isLikeSu
    ? parseOptions(args.map(literal), "u|user= g|group= c|command= s|shell=")
    : parseOptions(args.map(literal), "u|user= g|group= D|chdir=", LEADING);
  const named = flags.value("user") ?? (isLikeSu ? operands[0] : undefined);
  return { to: "user", user: named?.text ?? "root" };
}

export const passageOf = (words: readonly string[]): Passage | undefined =>
  throughGateway(words) ?? throughSsh(words) ?? throughSwitch(words);
