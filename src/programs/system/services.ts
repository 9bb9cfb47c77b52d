import { lists } from "../../base/names.ts";
import { program } from "../../model/program.ts";
import { changesNothing, type Patterns, type RuleRow, type Subcommand, stops } from "../../model/subcommand.ts";
import type { Call } from "../../syntax/command.ts";
import { queries } from "../everyday.ts";
import { machineAt } from "../network/machines.ts";
import { firstOperand } from "../operands.ts";
import { stopsEverything, wipesAppData } from "../shared-rules.ts";
import { isRestarted } from "./restarts.ts";

const SSH = "ssh|sshd|openssh|openssh-server|dropbear|tailscaled";
const VITAL = `networking network NetworkManager network-manager systemd-networkd systemd-logind systemd-journald
  systemd-udevd dbus firewalld ufw nftables iptables auditd apparmor docker containerd kubelet *`;
const POWER = "poweroff|reboot|soft-reboot|halt|kexec|rescue|emergency";

const stopsOneOf =
  (services: string): RuleRow["when"] =>
  ({ operands, invocation }, line) =>
    operands.some(({ text }) => lists(services, text.replace(/\.(?:service|socket)$/, ""))) &&
    !isRestarted(invocation, line);

const POWER_RULE = {
  id: "system.power",
  reason: "Shuts down or restarts the machine, ending all work.",
  detail: ({ invocation }: Call) => (invocation.machine === "remote" ? "This is the remote host." : undefined),
  matches: ["shutdown -h now", "reboot", "systemctl poweroff", "init 0", "ssh example.com sudo reboot"],
  ignores: ["shutdown -c", "last reboot", "systemctl suspend", "systemctl status reboot.target"],
};

/** A project's own `scripts/shutdown`. */
const isProjectScript = ({ invocation }: Call) => /^(?!\/|.*sbin\/).+\//.test(invocation.name?.text ?? "");

const changesPower = (commands: Patterns): Subcommand => ({
  ...POWER_RULE,
  commands,
  when: (call) => !isProjectScript(call),
});

function powersOff(call: Call): boolean {
  const { flags, invocation, operands } = call;
  // "reboot the router" is prose, and the program would refuse it.
  if (isProjectScript(call) || (invocation.program !== "shutdown" && operands.length > 1)) return false;
  return !flags.has("c", "k", "w", "wtmp-only", "show", "version") && firstOperand(call) !== "/a";
}

export const STOPS_SERVICE = stops("* ... stop|stopall|shutdown|down");

/** A command that stops one of the services which a machine cannot do without. */
const stopsVital = (commands: Patterns): Subcommand[] => [
  {
    id: "system.stop-ssh",
    isRoutineInScripts: true,
    reason: "Stops remote login: you may be locked out.",
    commands,
    when: stopsOneOf(SSH),
    matches: [
      "systemctl stop sshd",
      "service ssh stop",
      "systemctl disable --now ssh.socket",
      "systemctl stop sshd --dry-run",
    ],
    ignores: ["systemctl restart sshd", "systemctl stop ssh-agent", "systemctl stop sshd && systemctl start sshd"],
  },
  {
    id: "system.stop-vital-service",
    isRoutineInScripts: true,
    reason: "Stops a service that much else depends on.",
    commands,
    when: stopsOneOf(VITAL),
    matches: ["systemctl stop NetworkManager", "systemctl mask firewalld", "service networking stop"],
    ignores: ["systemctl stop nginx", "systemctl restart networking", "systemctl --user stop docker"],
  },
];

export default [
  program({
    names: ["systemctl", "loginctl"],
    options: `H|host= M|machine= t|type= p|property= s|signal= n|lines= o|output= state= job-mode= kill-whom= what= root=
      check-inhibitors= message= when= now user -aflr`,
    subcommands: [
      // It takes `--dry-run` with any verb, but heeds it only with those on power.
      changesPower(`
        * soft-reboot
        * ${POWER} => --dry-run
        systemctl isolate
        systemctl start ${POWER.replaceAll("|", ".target|")}.target`),
      ...stopsVital("systemctl stop|disable|mask|kill !--user"),
      wipesAppData("systemctl clean --what=*state*|--what=all|--what=*configuration*"),
      stopsEverything("systemctl exit => --dry-run", "loginctl terminate-user|kill-user|terminate-seat"),
      stops("systemctl stop|kill|disable|mask|freeze"),
      changesNothing("* kill --signal=*hup"),
      queries("systemctl status|is-active|is-enabled|list-units|list-timers|cat", "user failed no-pager l"),
    ],
    reaches: ({ flags }, settings) => [machineAt(settings.spell(flags.value("host")), settings)],
  }),
  program({ names: ["service", "rc-service"], subcommands: [...stopsVital("* ... stop"), STOPS_SERVICE] }),
  program({ names: ["launchctl"], subcommands: [changesPower(`* ${POWER}`), STOPS_SERVICE] }),
  program({ names: ["sv", "postfix"], subcommands: [STOPS_SERVICE] }),
  program({
    names: ["supervisorctl", "monit", "forever"],
    subcommands: [
      stopsEverything("supervisorctl shutdown", "supervisorctl|monit stop all", "forever stopall"),
      STOPS_SERVICE,
    ],
  }),
  program({
    names: ["pm2"],
    subcommands: [stopsEverything("* kill", "* stop|delete|del all"), stops("* stop|kill|delete|del")],
  }),
  // Here `-h` halts, so no table could tell it from a request for help.
  program({
    names: ["shutdown", "reboot", "halt", "poweroff"],
    rules: () => [{ ...POWER_RULE, verdict: "ask", when: powersOff }],
  }),
  program({ names: ["init", "telinit"], subcommands: [changesPower("* 0|1|6|s")] }),
  program({ names: ["kexec"], subcommands: [changesPower("* -e|--exec")] }),
  program({ names: ["i3exit"], subcommands: [changesPower("* shutdown|reboot")] }),
  program({
    names: ["rc-update", "update-rc.d", "chkconfig"],
    subcommands: stopsVital(["rc-update del", "update-rc.d ... disable|remove", "chkconfig ... off"]),
  }),
];
