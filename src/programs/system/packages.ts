import { family } from "../../model/program.ts";
import { rule } from "../../model/rule.ts";
import { withFlag } from "../../model/suggest.ts";
import { type Call, command } from "../../syntax/command.ts";
import { hasOperand, namesOperands } from "../operands.ts";

const ESSENTIAL =
  /^(?:libc6|libc-bin|glibc|musl|bash|dash|coreutils|busybox|util-linux|systemd(?:-sysv)?|init|udev|dbus|login|passwd|pam|libpam\w*|sudo|apt|dpkg|rpm|dnf|yum|pacman|zypper|apk-tools|base(?:-files)?|filesystem|alpine-base|python3?(?:-minimal)?|perl-base|openssl|libssl[\d.t]+|libstdc\+\+6?|ca-certificates|openssh(?:-server)?|ssh|network-?manager|netplan\.io|grub[\w-]*|shim-signed|kernel(?:-core)?|linux(?:-image)?(?:-generic|-amd64|-arm64)?|ubuntu-(?:desktop|minimal|standard|server))(?::\w+)?$|^(?:|lib|python3?-?|linux-?|linux-image-?|kernel-?|systemd-?)\.?\*$/i;

const isTrial = ({ flags }: Call) =>
  flags.has("simulate", "dry-run", "no-act", "just-print", "assumeno", "test", "print", "pretend");

function removes(call: Call): boolean {
  const { flags, invocation } = call;
  if (invocation.program === "dpkg") return flags.has("r", "remove", "P", "purge");
  if (invocation.program === "rpm") return flags.has("e", "erase");
  if (invocation.program === "emerge") return flags.has("C", "unmerge");
  return /^(?:pacman|yay|paru)$/.test(invocation.program) ? flags.has("R", "remove") : true;
}

export const packageRules = family(
  "apt apt-get aptitude nala dnf dnf5 yum microdnf zypper apk dpkg rpm pacman yay paru emerge",
  () => {
    const removers = [
      command("apt|apt-get|aptitude|nala", "s|simulate o= t=").sub("remove|purge|autoremove|autopurge"),
      command("dnf|dnf5|yum|microdnf|zypper|apk").sub("remove|rm|erase|del|autoremove"),
      command("dpkg|rpm|pacman|yay|paru|emerge", "p|print"),
    ];
    return [
      rule({
        id: "system.remove-essential",
        isRoutineInScripts: true,
        on: removers,
        when: (call) => removes(call) && !isTrial(call) && hasOperand(call, ESSENTIAL),
        verdict: "ask",
        reason: "Removes a package that the system cannot run without.",
        detail: namesOperands,
        suggest: (call) => (call.invocation.program.startsWith("apt") ? withFlag(call, "--simulate") : undefined),
        matches: [
          "apt remove python3",
          "apt-get -y purge systemd",
          "dnf remove kernel",
          "pacman -Rns glibc",
          "apt purge 'linux-image-*'",
        ],
        ignores: [
          "apt remove cowsay",
          "apt purge linux-image-6.1.0-9-amd64",
          "apt autoremove",
          "apt -s remove sudo",
          "pacman -S bash",
        ],
      }),
      rule({
        id: "system.remove-unchecked",
        isRoutineInScripts: true,
        on: removers,
        when: (call) =>
          removes(call) &&
          !isTrial(call) &&
          (call.flags.has("allow-remove-essential", "force-remove-essential", "force-all", "force-depends", "nodeps") ||
            call.invocation.args.some(({ text }) => /^-R\w*dd/.test(text))),
        verdict: "ask",
        reason: "Removes packages that others still need.",
        matches: ["rpm -e --nodeps zlib", "pacman -Rdd icu", "dpkg --purge --force-all tar"],
        ignores: ["rpm -e cowsay", "rpm -i --nodeps a.rpm"],
      }),
    ];
  },
);
