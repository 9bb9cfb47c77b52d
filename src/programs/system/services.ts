import { family } from "../../model/program.ts";
import { rule } from "../../model/rule.ts";
import { type Call, command } from "../../syntax/command.ts";
import { firstOperand, hasOperand, namesOperands } from "../operands.ts";

const SSH = /^(?:ssh|sshd|openssh|openssh-server|dropbear|tailscaled)(?:\.service|\.socket)?$/;
const VITAL =
  /^(?:networking|network|NetworkManager|network-manager|systemd-(?:networkd|logind|journald|udevd)|dbus|firewalld|ufw|nftables|iptables|auditd|apparmor|docker|containerd|kubelet|\*)(?:\.service|\.socket)?$/;

const stops = (call: Call) =>
  hasOperand(call, /^(?:stop|disable|mask|kill|del)$/) && !call.flags.has("user", "dry-run");

export const serviceRules = family(
  "shutdown reboot halt poweroff init telinit kexec launchctl systemctl loginctl service rc-service rc-update update-rc.d",
  () => {
    const systemctl = command("systemctl|loginctl", "H|host= M|machine= t|type= p|property= s|signal=");
    const managers = [systemctl, command("service|rc-service|rc-update|update-rc.d")];
    return [
      rule({
        id: "system.power",
        isRoutineInScripts: true,
        on: [command("shutdown|reboot|halt|poweroff|init|telinit|kexec|launchctl"), systemctl],
        when(call) {
          const { flags, invocation } = call;
          if (flags.has("dry-run", "version", "show")) return false;
          // A project's own `scripts/shutdown`.
          if (/^(?!\/|.*sbin\/).+\//.test(invocation.name?.text ?? "")) return false;
          if (invocation.program.endsWith("ctl")) {
            const action = firstOperand(call) === "start" ? call.operands[1]?.text : firstOperand(call);
            return /^(?:poweroff|reboot|soft-reboot|halt|kexec|rescue|emergency|isolate)(?:\.target)?$/.test(
              action ?? "",
            );
          }
          if (invocation.program.endsWith("init")) return /^[016sS]$/.test(firstOperand(call));
          if (invocation.program === "kexec") return flags.has("e", "exec");
          // "reboot the router" is prose, and the program would refuse it.
          if (invocation.program !== "shutdown" && call.operands.length > 1) return false;
          return !flags.has("c", "k", "w", "wtmp-only") && firstOperand(call) !== "/a";
        },
        verdict: "ask",
        reason: "Shuts down or restarts the machine, ending all work.",
        detail: ({ invocation }) => (invocation.machine === "remote" ? "This is the remote host." : undefined),
        matches: ["shutdown -h now", "reboot", "systemctl poweroff", "init 0", "ssh example.com sudo reboot"],
        ignores: ["shutdown -c", "last reboot", "systemctl suspend", "systemctl status reboot.target"],
      }),
      rule({
        id: "system.stop-ssh",
        isRoutineInScripts: true,
        on: managers,
        when: (call) => stops(call) && hasOperand(call, SSH),
        verdict: "ask",
        reason: "Stops remote login: you may be locked out.",
        matches: ["systemctl stop sshd", "service ssh stop", "systemctl disable --now ssh.socket"],
        ignores: ["systemctl restart sshd", "systemctl stop ssh-agent"],
      }),
      rule({
        id: "system.stop-vital-service",
        isRoutineInScripts: true,
        on: managers,
        when: (call) => stops(call) && hasOperand(call, VITAL),
        verdict: "ask",
        reason: "Stops a service that much else depends on.",
        detail: namesOperands,
        matches: ["systemctl stop NetworkManager", "systemctl mask firewalld", "service networking stop"],
        ignores: ["systemctl stop nginx", "systemctl restart networking", "systemctl --user stop docker"],
      }),
    ];
  },
);
