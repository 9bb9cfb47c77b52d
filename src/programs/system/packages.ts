import { isAmong } from "../../base/glob.ts";
import { program } from "../../model/program.ts";
import type { Subcommand } from "../../model/subcommand.ts";
import type { Word } from "../../syntax/shell/word.ts";
import { NO_OPERAND, QUERIES_PACKAGES, queries } from "../everyday.ts";
import { REMOVES_SECONDLOOK, stopsEverything, wipesAppData } from "../shared-rules.ts";
import { hasOption } from "../subcommands/options.ts";
import { STOPS_SERVICE } from "./services.ts";

const ESSENTIAL = `libc6|libc-bin|glibc|musl|bash|dash|coreutils|busybox|util-linux|systemd|systemd-sysv|init|udev|dbus|\
login|passwd|pam|libpam*|sudo|apt|dpkg|rpm|dnf|yum|pacman|zypper|apk-tools|base|base-files|filesystem|alpine-base|\
python|python3|python-minimal|python3-minimal|perl-base|openssl|libssl1*|libssl3*|libstdc++|libstdc++6|ca-certificates|\
openssh|openssh-server|ssh|networkmanager|network-manager|netplan.io|grub*|shim-signed|kernel|kernel-core|linux|\
linux-image|linux-generic|linux-image-generic|linux-image-amd64|linux-image-arm64|ubuntu-desktop|ubuntu-minimal|\
ubuntu-standard|ubuntu-server`;

/** A wildcard behind one of these takes essential packages too. */
const ESSENTIAL_STEMS = ["", "lib", "python", "python3", "linux", "linux-image", "kernel", "systemd"];

const isEssential = ({ text }: Word) =>
  text.endsWith("*")
    ? ESSENTIAL_STEMS.includes(text.replace(/-?\.?\*$/, ""))
    : isAmong(ESSENTIAL, text.toLowerCase().replace(/:\w+$/, ""));

/** Purging one of these deletes its databases too. */
const DATABASE_SERVERS =
  "postgresql|postgresql-1*|postgresql-9*|mysql-server*|mariadb-server*|mongodb-org|mongodb-org-server";

const REMOVES = `
  apt|apt-get|aptitude remove|purge|autoremove|autopurge => --simulate|-s|--dry-run|--no-act|--just-print
  nala remove|purge|autoremove|autopurge
  dnf|dnf5|yum|microdnf remove|rm|erase|autoremove => --assumeno
  zypper remove|rm ^ => --dry-run|-D
  apk del => --simulate|-s
  dpkg ^ -r|--remove|-P|--purge => --dry-run|--no-act|--simulate
  rpm -e|--erase => --test
  pacman|yay|paru -R|--remove => --print|-p
  emerge -C|--unmerge => --pretend|-p`;

const SUBCOMMANDS: Subcommand[] = [
  {
    id: "system.remove-essential",
    isRoutineInScripts: true,
    reason: "Removes a package that the system cannot run without.",
    commands: REMOVES,
    changes: "delete",
    when: ({ operands }) => operands.some(isEssential),
    matches: [
      "apt remove python3",
      "apt-get -y purge systemd",
      "dnf remove kernel",
      "pacman -Rns glibc",
      "apt purge 'linux-image-*'",
      "dnf remove --dry-run glibc",
    ],
    ignores: [
      "apt remove cowsay",
      "apt purge linux-image-6.1.0-9-amd64",
      "apt autoremove",
      "apt -s remove sudo",
      "pacman -S bash",
    ],
  },
  wipesAppData(`
    apt|apt-get|aptitude purge|autopurge ... ${DATABASE_SERVERS} => --simulate|-s|--dry-run
    apt|apt-get|aptitude remove|autoremove ... ${DATABASE_SERVERS} --purge => --simulate|-s|--dry-run
    dpkg --clear-selections`),
  {
    id: "system.remove-unchecked",
    isRoutineInScripts: true,
    reason: "Removes packages that others still need.",
    commands: REMOVES,
    when: (call) =>
      hasOption(call, "--allow-remove-essential|--force-remove-essential|--force-all|--force-depends|--nodeps") ||
      call.flags.all.filter(({ spelling }) => spelling === "d").length > 1,
    matches: ["rpm -e --nodeps zlib", "pacman -Rdd icu", "dpkg --purge --force-all tar"],
    ignores: ["rpm -e cowsay", "rpm -i --nodeps a.rpm"],
  },
  QUERIES_PACKAGES,
  queries("apt|apt-get update", "", NO_OPERAND),
];

export default [
  program({
    names: ["apt", "apt-get", "aptitude", "nala"],
    options: "o|option= t|target-release= c|config-file=",
    subcommands: SUBCOMMANDS,
    rules: () => [REMOVES_SECONDLOOK],
  }),
  program({
    names: ["dnf", "dnf5", "yum", "microdnf", "zypper", "apk", "dpkg", "rpm", "pacman", "yay", "paru", "emerge"],
    subcommands: SUBCOMMANDS,
    rules: () => [REMOVES_SECONDLOOK],
  }),
  program({
    names: ["brew"],
    subcommands: [
      wipesAppData("* uninstall|rm|remove|reinstall --zap"),
      stopsEverything("* services stop|kill --all"),
      STOPS_SERVICE,
      QUERIES_PACKAGES,
    ],
  }),
  program({ names: ["snap"], subcommands: [wipesAppData("* remove --purge", "* forget"), STOPS_SERVICE] }),
];
