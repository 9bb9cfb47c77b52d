import { isNamedIn } from "../base/glob.ts";
import { homeOf, isInside, seenFrom } from "../base/paths.ts";
import { oneLine } from "../base/text.ts";
import { withoutPlaceholders } from "../syntax/shell/holes.ts";
import type { PlacedPath } from "./effect.ts";
import { isCoreSystem } from "./zones.ts";

/** Its path, or the word as typed where the line does not show the path. */
export const nameOf = ({ path, word }: PlacedPath): string => path ?? word.text;

/** For a message. The home folder of a user who has no name is `~` again. */
export const shownName = (target: PlacedPath): string =>
  oneLine(withoutPlaceholders(nameOf(target).replace(homeOf(), "~"), [target.word]));

export const isInTree = ({ zone }: PlacedPath): boolean => zone === "tree" || zone === "in-tree";

export const isScratch = ({ zone }: PlacedPath): boolean => zone === "temp" || zone === "sink";

/** `/`, a top-level system folder or a home folder. */
export const isVital = ({ zone }: PlacedPath): boolean =>
  zone === "root" || zone === "system-folder" || zone === "home";

export const isCore = ({ zone, path = "" }: PlacedPath): boolean => zone === "system" && isCoreSystem(path);

// In the patterns below, `*` is any text, slashes too.

const SHELL_STARTUP = [
  [".bashrc", ".zshrc", ".profile", ".bash_profile"],
  [".zprofile", ".bash_aliases", ".zshenv", ".config/fish/config.fish"],
];

export const isShellStartup = ({ inHome = "" }: PlacedPath): boolean => isNamedIn(SHELL_STARTUP, inHome);

const DOTFILES = [
  [".*rc", ".*profile", ".*history", ".*aliases", ".*.conf", ".*.json", ".*.toml", ".*.yaml", ".*.yml"],
  [".zlogin", ".gitconfig", ".git-credentials", ".pgpass", ".env", ".emacs", ".my.cnf", ".Xresources"],
];

/** A shell's or tool's settings or history, in a home folder. */
export function isDotfile(target: PlacedPath): boolean {
  const { inHome = "" } = target;
  if (isShellStartup(target) || inHome === ".config/git/config" || /^\.bash_\w+$/.test(inHome)) return true;
  const isPlainName = /^[\w.-]+$/.test(inHome);
  return isPlainName && isNamedIn(DOTFILES, inHome);
}

const KEY_STORES = [[".ssh/*", ".gnupg/*", ".password-store/*"]];
const NO_KEYS = [["*/known_hosts.old*", "*/sockets*", "*/S.*", "*.pub", "*.sock", "*.lock"]];
const ACCESS_FILES = [
  [".aws/credentials", ".aws/config", ".kube/config", ".docker/config.json", ".config/sops/age/keys.txt"],
  [".config/gh/hosts.yml", ".config/rclone/rclone.conf", ".local/share/keyrings/*", "Library/Keychains/*"],
];

/** Keys, and the files that say who may log in and as whom. */
export const isKeyFile = ({ inHome = "" }: PlacedPath): boolean =>
  (isNamedIn(KEY_STORES, inHome) && !isNamedIn(NO_KEYS, inHome)) || isNamedIn(ACCESS_FILES, inHome);

export const isKeyFolder = ({ inHome }: PlacedPath): boolean => inHome === ".ssh" || inHome === ".gnupg";

const CRITICAL = [
  ["/etc/passwd", "/etc/shadow", "/etc/gshadow", "/etc/group", "/etc/sudoers"],
  ["/etc/fstab", "/etc/crypttab", "/etc/ld.so.preload", "/etc/pam.d/*", "/etc/ssh/ssh_host_*_key"],
  ["/boot/vmlinu*", "/boot/initr*", "/boot/grub/grub.cfg*", "/boot/grub2/grub.cfg*", "/boot/efi/*"],
];

/** Files that logging in, gaining root or booting depends on. */
export const isCritical = ({ path = "" }: PlacedPath): boolean => isNamedIn(CRITICAL, path);

/** Trivial settings, and the folders that exist to have new files dropped into them. */
const CHANGED_FREELY = [
  ["localtime", "timezone", "motd", "nologin.txt", "nftables.conf"],
  ["iptables/*", "*.d/*", "*-available/*", "*-enabled/*", "systemd/system/*"],
  ["systemd/user/*", "apt/keyrings/*", "cron.*/*", "bash_completion*/*", "ssl/certs/*"],
];

/** A setting under /etc that matters. */
export function isSystemSetting({ path = "" }: PlacedPath): boolean {
  if (!isInside(path, "/etc")) return false;
  const name = seenFrom("/etc", path);
  return name.startsWith("sudoers.d") || name.startsWith("pam.d") || !isNamedIn(CHANGED_FREELY, name);
}
