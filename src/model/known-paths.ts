import { oneLine } from "../base/text.ts";
import { withoutPlaceholders } from "../syntax/shell/holes.ts";
import type { PlacedPath } from "./effect.ts";
import { isCoreSystem } from "./zones.ts";

/** Its path, or the word as typed where the line does not show the path. */
export const nameOf = ({ path, word }: PlacedPath): string => path ?? word.text;

/** For a message. */
export const shownName = (target: PlacedPath): string => oneLine(withoutPlaceholders(nameOf(target), [target.word]));

export const isInTree = ({ zone }: PlacedPath): boolean => zone === "tree" || zone === "in-tree";

export const isScratch = ({ zone }: PlacedPath): boolean => zone === "temp" || zone === "sink";

/** `/`, a top-level system folder or a home folder. */
export const isVital = ({ zone }: PlacedPath): boolean =>
  zone === "root" || zone === "system-folder" || zone === "home";

export const isCore = ({ zone, path = "" }: PlacedPath): boolean => zone === "system" && isCoreSystem(path);

/** A shell's or tool's settings or history, straight in a home folder. */
export const isDotfile = ({ inHome = "" }: PlacedPath): boolean =>
  /^\.(?:[\w.-]*(?:rc|profile|history|aliases|\.conf|\.json|\.toml|\.ya?ml)|bash_\w+|z(?:shenv|login)|git(?:config|-credentials)|pgpass|env|emacs|my\.cnf|Xresources|config\/(?:fish\/config\.fish|git\/config))$/.test(
    inHome,
  );

export const isShellStartup = ({ inHome = "" }: PlacedPath): boolean =>
  /^\.(?:(?:ba|z)shrc|(?:bash_|z)?profile|bash_aliases|zshenv|config\/fish\/config\.fish)$/.test(inHome);

/** Keys, and the files that say who may log in and as whom. */
export const isKeyFile = ({ inHome = "" }: PlacedPath): boolean =>
  /^\.(?:ssh|gnupg|password-store)\/(?!known_hosts\.old|sockets|S\.|.*\.(?:pub|sock|lock)$)|^\.(?:aws\/(?:credentials|config)|kube\/config|docker\/config\.json|config\/(?:sops\/age\/keys\.txt|gh\/hosts\.yml|rclone\/rclone\.conf))$|^\.local\/share\/keyrings\/|^Library\/Keychains\//.test(
    inHome,
  );

export const isKeyFolder = ({ inHome = "" }: PlacedPath): boolean => /^\.(?:ssh|gnupg)$/.test(inHome);

/** Files that logging in, gaining root or booting depends on. */
export const isCritical = ({ path = "" }: PlacedPath): boolean =>
  /^\/etc\/(?:passwd|g?shadow|group|sudoers|fstab|crypttab|ld\.so\.preload|pam\.d\/.*|ssh\/ssh_host_.*_key)$|^\/boot\/(?:vmlinu|initr|grub2?\/grub\.cfg|efi\/)/.test(
    path,
  );

/** Settings under /etc, bar the trivial ones and the folders that exist to have new files dropped into them. */
export const isSystemSetting = ({ path = "" }: PlacedPath): boolean =>
  /^\/etc\/(?!(?:localtime|timezone|motd|nologin\.txt|nftables\.conf|iptables\/.*)$)/.test(path) &&
  !/^\/etc\/(?!sudoers\.d|pam\.d)(?:.*\.d|.*-(?:available|enabled)|systemd\/(?:system|user)|apt\/keyrings|cron\.\w+|bash_completion.*|ssl\/certs)\//.test(
    path,
  );
