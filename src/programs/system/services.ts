import { lists } from "../../base/names.ts";
import { family, program } from "../../model/program.ts";
import type { Call } from "../../syntax/command.ts";
import { machineAt } from "../network/machines.ts";
import { firstOperand } from "../operands.ts";
import { type Row, table } from "../subcommands/table.ts";
import { isRestarted } from "./restarts.ts";

const SSH = "ssh|sshd|openssh|openssh-server|dropbear|tailscaled";
const VITAL = `networking network NetworkManager network-manager systemd-networkd systemd-logind systemd-journald
  systemd-udevd dbus firewalld ufw nftables iptables auditd apparmor docker containerd kubelet *`;
const POWER = "poweroff|reboot|soft-reboot|halt|kexec|rescue|emergency";

// systemctl takes `--dry-run` with any verb, but heeds it only with those on power.
const STOPS = `
  systemctl stop|disable|mask|kill !--user
  service|rc-service ... stop
  rc-update del
  update-rc.d ... disable|remove
  chkconfig ... off`;

const stopsOneOf =
  (services: string): Row["when"] =>
  ({ operands, invocation }, line) =>
    operands.some(({ text }) => lists(services, text.replace(/\.(?:service|socket)$/, ""))) &&
    !isRestarted(invocation, line);

const POWER_RULE = {
  id: "system.power",
  isRoutineInScripts: true,
  reason: "Shuts down or restarts the machine, ending all work.",
  detail: ({ invocation }: Call) => (invocation.machine === "remote" ? "This is the remote host." : undefined),
  matches: ["shutdown -h now", "reboot", "systemctl poweroff", "init 0", "ssh example.com sudo reboot"],
  ignores: ["shutdown -c", "last reboot", "systemctl suspend", "systemctl status reboot.target"],
};

/** A project's own `scripts/shutdown`. */
const isProjectScript = ({ invocation }: Call) => /^(?!\/|.*sbin\/).+\//.test(invocation.name?.text ?? "");

function powersOff(call: Call): boolean {
  const { flags, invocation, operands } = call;
  // "reboot the router" is prose, and the program would refuse it.
  if (isProjectScript(call) || (invocation.program !== "shutdown" && operands.length > 1)) return false;
  return !flags.has("c", "k", "w", "wtmp-only", "show", "version") && firstOperand(call) !== "/a";
}

const serviceManagers = [
  program({
    names: ["systemctl", "loginctl"],
    options: `H|host= M|machine= t|type= p|property= s|signal= n|lines= o|output= state= job-mode= kill-whom= what= root=
      check-inhibitors= message= when=`,
    changes: { stop: "systemctl stop|kill|disable|mask|freeze", except: "* kill --signal=*hup" },
    reaches: ({ flags }, settings) => [machineAt(settings.spell(flags.value("host")), settings)],
  }),
  program({
    names: ["service", "rc-service", "supervisorctl", "monit", "sv", "forever", "brew", "snap", "launchctl"],
    changes: { stop: "* ... stop|stopall|shutdown|down" },
  }),
  program({ names: ["rabbitmqctl", "gitlab-ctl", "postfix", "qm"], changes: { stop: "* stop|stop_app|shutdown" } }),
  program({ names: ["pm2"], changes: { stop: "* stop|kill|delete|del" } }),
  program({ names: ["nginx", "openresty"], options: "s= c= p= g=", changes: { stop: "* -s=stop|-s=quit" } }),
  program({ names: ["apachectl", "apache2ctl", "caddy"], changes: { stop: "* ... stop|graceful-stop" } }),
  // Here `-h` halts, so no table could tell it from a request for help.
  program({
    names: ["shutdown", "reboot", "halt", "poweroff"],
    rules: () => [{ ...POWER_RULE, verdict: "ask", when: powersOff }],
  }),
];

const serviceRules = family(
  "init telinit kexec launchctl systemctl loginctl service rc-service rc-update update-rc.d chkconfig i3exit",
  () =>
    table(
      {
        ...POWER_RULE,
        commands: `
          systemctl|loginctl|launchctl ${POWER} => --dry-run
          systemctl isolate
          systemctl start ${POWER.replaceAll("|", ".target|")}.target
          init|telinit 0|1|6|s
          i3exit shutdown|reboot
          kexec -e|--exec`,
        when: (call) => !isProjectScript(call),
      },
      {
        id: "system.stop-ssh",
        isRoutineInScripts: true,
        reason: "Stops remote login: you may be locked out.",
        commands: STOPS,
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
        commands: STOPS,
        when: stopsOneOf(VITAL),
        matches: ["systemctl stop NetworkManager", "systemctl mask firewalld", "service networking stop"],
        ignores: ["systemctl stop nginx", "systemctl restart networking", "systemctl --user stop docker"],
      },
    ),
);

export default [...serviceManagers, serviceRules];
