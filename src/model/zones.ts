import { isInside } from "../base/paths.ts";
import type { Zone } from "./effect.ts";

const SYSTEM_FOLDERS = [
  ["bin", "boot", "dev", "etc", "home", "lib", "lib32", "lib64", "libx32"],
  ["media", "mnt", "nix", "opt", "proc", "run", "sbin", "snap", "srv"],
  ["sys", "usr", "var", "Applications", "Library", "System", "Users", "Volumes", "private"],
];
/** The inside of these holds people's own data, not the system's. */
const USERS_AREAS = ["/home", "/Users", "/media", "/mnt", "/Volumes", "/run/media", "/run/user"];
const TEMP = /^(?:(?:\/private)?(?:\/var)?\/tmp|\/dev\/shm|(?:\/private)?\/var\/folders\/[^/]+\/[^/]+\/T)(?=\/|$)/;
/** A device named like a disk, a pattern or hole that may be one, or a volume in a folder such as `/dev/mapper`. */
const DISK =
  /^\/dev\/(?:(?:[shv]d|xvd|dasd)[a-zA-Z*?[\uE000-\uF8FF]|nvme|mmcblk|md[\d/X_]|dm-|r?disk|loop\d|nbd|rbd|mtd|pmem|n?a?da\d|bcache|drbd|root$|k?mem$|port$|[*\uE000-\uF8FF]|(?!fd|pts|pty|tcp|udp|snd|input|usb|bus|net|dri|serial|mqueue|char)[^/]+\/)/;
const CORE =
  /^\/(?:bin|boot|dev|etc|lib\w*|proc|sbin|sys|System|usr(?!\/(?:local\/)?(?:src|share\/nginx|www)(?:\/|$)))(?:\/|$)/;
const SERVICE_STATE = /^\/var\/(?:lib|log|spool|mail|backups|cache)(?:\/(?!jenkins|buildkite)[^/]+)?$/;
const DATABASE_FILES =
  /^\/var\/(?:lib|opt\/\w+)\/(?:postgres|pgsql|mysql|mongo|redis|etcd|elastic|cassandra|clickhouse)/;

/** Part of the operating system itself, as opposed to what is served or installed beside it in `/var`, `/srv` and `/opt`. */
export const isCoreSystem = (path: string): boolean => CORE.test(path);

export interface Landmarks {
  readonly home: string;
  /** The working tree, if the line is typed in one. */
  readonly tree: string | undefined;
}

export function zoneOf(path: string, { home, tree }: Landmarks): Zone {
  if (path === "/") return "root";
  if (path === home || path === "/root") return "home";
  if (path === tree) return "tree";
  if (tree && isInside(path, tree)) return "in-tree";

  const temp = TEMP.exec(path)?.[0];
  if (temp === path) return "temp-folder";
  if (temp) {
    // A home folder or working tree that lies under /tmp is still no scratch space.
    const holdsOurs = isInside(home, path) || (tree !== undefined && isInside(tree, path));
    return holdsOurs || (isInside(path, home) && TEMP.test(home)) ? "outside" : "temp";
  }
  if (path.startsWith("/dev/")) return DISK.test(path) ? "disk" : "sink";

  const [, top = "", below] = path.split("/", 3);
  if (!SYSTEM_FOLDERS.some((names) => names.includes(top))) return "outside";
  if (below === undefined) return "system-folder";
  return [home, ...USERS_AREAS].some((folder) => isInside(path, folder)) ? "outside" : "system";
}

/** The folder that a line is typed in is its working tree, unless it is a home, system or shared temp folder. */
export function workingTree(cwd: string | undefined, home: string): string | undefined {
  if (cwd === undefined) return undefined;
  const zone = zoneOf(cwd, { home, tree: undefined });
  if (zone === "system")
    return isCoreSystem(cwd) || SERVICE_STATE.test(cwd) || DATABASE_FILES.test(cwd) ? undefined : cwd;
  return zone === "temp" || (zone === "outside" && !/^\/(?:home|Users)\/[^/]+$/.test(cwd)) ? cwd : undefined;
}
