import { program } from "../../model/program.ts";
import { deploys, overwrites, withDryRun } from "../../model/subcommand.ts";
import type { Call } from "../../syntax/command.ts";
import { asCommand, asScript, type Launch } from "../../syntax/shell/launch.ts";
import { literal } from "../../syntax/shell/word.ts";
import { REMOTE } from "../network/ssh.ts";
import { target } from "../targets/naming.ts";
import { destroysInfrastructure } from "./infrastructure.ts";

const ABSENT = '--args=*state=absent*|--args=*"absent"*';

function startedOnHosts({ flags }: Call): Launch[] {
  if (flags.has("check", "list-hosts")) return [];
  const module = flags.value("module-name")?.text.split(".").at(-1) ?? "command";
  if (["shell", "command", "raw"].includes(module)) return asScript(flags.values("args"), REMOTE);
  const args = flags.value("args")?.text ?? "";
  const name = /\bname=(\S+)/.exec(args)?.[1];
  const stops = ["service", "systemd", "systemd_service"].includes(module) && args.includes("state=stopped");
  return stops && name ? asCommand(["service", name, "stop"].map(literal), REMOTE) : [];
}

export default program({
  names: ["ansible", "ansible-playbook"],
  options:
    "i|inventory= l|limit= m|module-name= a|args= e|extra-vars= u|user= t|tags= f|forks= c|connection= C|check b|become",
  launches: startedOnHosts,
  reaches({ flags, operands, invocation }, { spell, variable }) {
    const chosen = [flags.value("limit"), invocation.program === "ansible" ? operands[0] : undefined].map(spell);
    // `!prod` leaves those hosts out.
    const hosts = chosen.map((pattern) => pattern?.replace(/[:,]?![^:,]*/g, ""));
    const inventory = spell(flags.value("inventory")) ?? variable("ANSIBLE_INVENTORY");
    return [target("machine", [inventory?.split("/").filter(Boolean).slice(-2).join("/"), hosts.find(Boolean)], hosts)];
  },
  isGateway: true,
  subcommands: withDryRun("--check|--syntax-check|--list-*", [
    destroysInfrastructure(`ansible ${ABSENT}`),
    {
      id: "fleet.power",
      reason: "Restarts or shuts down every host that it names.",
      commands: "ansible -m=*reboot|-m=*shutdown",
      matches: ["ansible all -m reboot", "ansible web -b -m community.general.shutdown"],
      ignores: ["ansible all -m ping", "ansible all -m reboot --check"],
    },
    deploys("ansible-playbook *"),
    overwrites("ansible -m=*copy|-m=*template|-m=*lineinfile|-m=*replace"),
  ]),
});
