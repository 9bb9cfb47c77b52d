import type { Permissions } from "../../model/effect.ts";
import { isCore, isCritical, isVital } from "../../model/known-paths.ts";

// What a change of mode or owner comes to.

/** Tests each clause of a mode, which may be a number or symbols: `644`, `u+x,go-w`. */
const modeLike =
  (pattern: RegExp) =>
  ({ mode = "" }: Permissions) =>
    mode.split(",").some((clause) => pattern.test(clause));

export const letsAnyoneWrite = modeLike(/^0*[0-7]{2,3}[2367]$|^[ugo]*[oa][ugo]*[+=]\w*w/);
export const letsOthersRead = modeLike(/^0*[0-7]{2}[4-7]$|^[ugo]*[oa][ugo]*[+=]\w*r/);
export const locksOut = modeLike(/^0+$|^(?:a|ugo|u)?(?:-\w*r|=$)/);
export const setsUserId = modeLike(/^0?[4-7][0-7]{3}$|^[ua]?\+\w*s/);

/** `/usr/local/go`, or `/etc/grafana` given to the user `grafana`. */
function isOneProgramsFolder({ target: { path = "" }, invocation }: Permissions): boolean {
  if (/^\/usr\/(?:(?:local|share)\/.+\/.|local\/(?!s?bin$|lib\w*$|etc$|share$))/.test(path)) return true;
  const service = /^\/etc\/(?!ssh\b)([\w-]+)/.exec(path)?.[1];
  return service !== undefined && invocation.args.slice(0, 3).some(({ text }) => text.split(":").includes(service));
}

/** Services that keep their data in `/var/lib`, by the start of that folder's name, and the users that they run as. */
const DATA_OWNERS: Readonly<Record<string, readonly string[]>> = {
  postgres: ["postgres"],
  pgsql: ["postgres"],
  mysql: ["mysql"],
  mariadb: ["mysql", "mariadb"],
  mongo: ["mongod", "mongodb"],
  redis: ["redis"],
  valkey: ["valkey"],
  elasticsearch: ["elasticsearch"],
  opensearch: ["opensearch"],
  cassandra: ["cassandra"],
  clickhouse: ["clickhouse"],
  rabbitmq: ["rabbitmq"],
  influxdb: ["influxdb"],
  etcd: ["etcd"],
  // The files of containers have many owners, so no one owner is right.
  docker: [],
  containerd: [],
  containers: [],
  kubelet: [],
};

export function takesServicesData(effect: Permissions): boolean {
  const [, folder = "", below = ""] = /^\/var\/lib\/([^/]+)(.*)/.exec(effect.target.path ?? "") ?? [];
  const owners = Object.entries(DATA_OWNERS).find(([start]) => folder.startsWith(start))?.[1];
  if (!owners || !effect.recursive || (owners.length === 0 && /^\/volumes\/./.test(below))) return false;
  if (effect.mode !== undefined) return owners.length === 0 || letsOthersRead(effect);
  const [owner = ""] = effect.invocation.args.find(({ text }) => !text.startsWith("-"))?.text.split(/[:.]/) ?? [];
  // A number is most often the user inside a container.
  return owners.length === 0 || !(owners.includes(owner) || /^[1-9]\d*$/.test(owner));
}

// The modes that login files, and the system's top folders, usually have.
const USUAL_FOR_FILE = /^0?(?:6[04][04]|4[04]0)$/;
const USUAL_FOR_FOLDER = /^0?7[015][015]$/;

export function reachesSystem(effect: Permissions): boolean {
  const { recursive, target, invocation, mode = "" } = effect;
  const { path = "" } = target;
  if (isCritical(target)) return !USUAL_FOR_FILE.test(mode) && !invocation.args[0]?.text.startsWith("root");
  if (isVital(target)) return !USUAL_FOR_FOLDER.test(mode) && (target.zone !== "home" || locksOut(effect));
  const disablesProgram = /^[ua]?-x/.test(mode) && /\/s?bin\//.test(path);
  if (!recursive) return isCore(target) && (locksOut(effect) || disablesProgram);
  return (
    (isCore(target) && !isOneProgramsFolder(effect)) ||
    ["/var/lib", "/var/log", "/var/run", "/var/spool"].includes(path)
  );
}
