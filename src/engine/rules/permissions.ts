import type { Permissions } from "../../model/effect.ts";
import { isCore, isCritical, isKeyFile, isKeyFolder, isVital } from "../../model/known-paths.ts";
import type { EffectRule } from "../../model/rule.ts";
import { effectRule } from "../../model/rule.ts";

const clauses = ({ mode = "" }: Permissions) => mode.split(",");
const letsAnyoneWrite = (effect: Permissions) =>
  clauses(effect).some((mode) => /^0*[0-7]{2,3}[2367]$|^[ugo]*[oa][ugo]*[+=]\w*w/.test(mode));
const letsOthersRead = (effect: Permissions) =>
  clauses(effect).some((mode) => /^0*[0-7]{2}[4-7]$|^[ugo]*[oa][ugo]*[+=]\w*r/.test(mode));
const locksOut = (effect: Permissions) => clauses(effect).some((mode) => /^0+$|^(?:a|ugo|u)?(?:-\w*r|=$)/.test(mode));
const setsUserId = (effect: Permissions) => clauses(effect).some((mode) => /^0?[4-7][0-7]{3}$|^[ua]?\+\w*s/.test(mode));
const isSystems = ({ target }: Permissions) => target.zone === "system" || target.zone === "disk";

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

function takesServicesData(effect: Permissions): boolean {
  const [, folder = "", below = ""] = /^\/var\/lib\/([^/]+)(.*)/.exec(effect.target.path ?? "") ?? [];
  const owners = Object.entries(DATA_OWNERS).find(([start]) => folder.startsWith(start))?.[1];
  if (!owners || !effect.recursive || (owners.length === 0 && /^\/volumes\/./.test(below))) return false;
  if (effect.mode !== undefined) return owners.length === 0 || letsOthersRead(effect);
  const [owner = ""] = effect.invocation.args.find(({ text }) => !text.startsWith("-"))?.text.split(/[:.]/) ?? [];
  // A number is most often the user inside a container.
  return owners.length === 0 || !(owners.includes(owner) || /^[1-9]\d*$/.test(owner));
}

function reachesSystem(effect: Permissions): boolean {
  const { recursive, target } = effect;
  if (isCritical(target))
    return (
      !/^0?(?:6[04][04]|4[04]0)$/.test(effect.mode ?? "") && effect.invocation.args[0]?.text.startsWith("root") !== true
    );
  if (isVital(target))
    return !/^0?7[015][015]$/.test(effect.mode ?? "") && (target.zone !== "home" || locksOut(effect));
  if (!recursive)
    return (
      isCore(target) &&
      (locksOut(effect) || (/^[ua]?-x/.test(effect.mode ?? "") && /\/s?bin\//.test(target.path ?? "")))
    );
  return (isCore(target) && !isOneProgramsFolder(effect)) || /^\/var\/(?:lib|log|run|spool)$/.test(target.path ?? "");
}

export const permissionRules = (): EffectRule[] => [
  effectRule({
    id: "permissions.system",
    on: "permissions",
    when: (effect) => isVital(effect.target) && (effect.recursive || letsAnyoneWrite(effect)),
    verdict: "block",
    reason: "Wrecks the permissions of the system or a home folder.",
    advice: "Name the folder that you mean, and check for a stray space.",
    matches: [
      "chmod 777 /etc",
      "chmod -R 755 /",
      "chown -R dev:dev /usr",
      "chown dev /etc --recursive",
      "chmod a+rwx ~",
    ],
    ignores: ["chmod 777 ./scratch", "chmod 1777 /tmp", "chmod 750 ~", "chown -R dev: ."],
  }),
  effectRule({
    id: "permissions.world-writable",
    isRoutineInScripts: true,
    on: "permissions",
    when: (effect) =>
      letsAnyoneWrite(effect) &&
      (isSystems(effect) || (effect.recursive && /^(?:outside|tree)$/.test(effect.target.zone))),
    verdict: "ask",
    reason: "Lets every user and program change these files.",
    advice: "Give access to one user or group instead.",
    matches: ["chmod 777 /etc/passwd", "chmod -R o+w /var/www", "chmod 666 /var/run/docker.sock", "chmod -R 777 ."],
    ignores: ["chmod 755 /usr/local/bin/tool", "chmod -R g+w /var/www", "chmod -R 777 storage"],
  }),
  effectRule({
    id: "permissions.system-files",
    isRoutineInScripts: true,
    on: "permissions",
    when: reachesSystem,
    verdict: "ask",
    reason: "Changes permissions that the system depends on.",
    matches: [
      "chown -R dev /usr/lib",
      "chmod -R 644 /etc/ssh",
      "chmod 000 /",
      "chown dev /etc/sudoers",
      "chmod -x /bin/chmod",
    ],
    ignores: ["chown -R www-data /var/www/shop", "chmod +x /usr/local/bin/tool", "chmod 440 /etc/sudoers"],
  }),
  effectRule({
    id: "permissions.service-data",
    isRoutineInScripts: true,
    on: "permissions",
    when: takesServicesData,
    verdict: "ask",
    reason: "Changes permissions that a service needs on its data.",
    advice: "It may refuse to start, and the old ones are not recorded.",
    matches: ["chown -R sam: /var/lib/postgresql", "chmod -R 755 /var/lib/mysql", "chown -R $USER /var/lib/docker"],
    ignores: ["chown -R mysql:mysql /var/lib/mysql", "chmod -R 700 /var/lib/postgresql", "chown -R app /var/lib/app"],
  }),
  effectRule({
    id: "permissions.keys",
    isRoutineInScripts: true,
    on: "permissions",
    when: (effect) => {
      const { inHome = "" } = effect.target;
      if (letsAnyoneWrite(effect)) return isKeyFile(effect.target) || isKeyFolder(effect.target);
      const reachesAll = inHome === ".ssh" && (effect.recursive || effect.target.contents);
      return letsOthersRead(effect) && (reachesAll || /^\.ssh\/id_[^.*]+$/.test(inHome));
    },
    verdict: "ask",
    reason: "Opens your keys to other users; ssh will refuse them.",
    matches: ["chmod 777 ~/.ssh", "chmod 644 ~/.ssh/id_rsa"],
    ignores: ["chmod 600 ~/.ssh/id_rsa", "chmod 644 ~/.ssh/id_rsa.pub"],
  }),
  effectRule({
    id: "permissions.setuid",
    isRoutineInScripts: true,
    on: "permissions",
    when: (effect) => setsUserId(effect) && isSystems(effect),
    verdict: "ask",
    reason: "Lets every user run this program as its owner.",
    matches: ["chmod u+s /bin/bash", "chmod 4755 /usr/bin/find"],
    ignores: ["chmod g+s /srv/shared"],
  }),
  effectRule({
    id: "permissions.lock-out",
    isRoutineInScripts: true,
    on: "permissions",
    when: (effect) => effect.recursive && locksOut(effect) && effect.target.zone !== "temp",
    verdict: "ask",
    reason: "Makes a whole folder unreadable and loses its modes.",
    matches: ["chmod -R 000 ."],
    ignores: ["chmod -R go-rwx private"],
  }),
  effectRule({
    id: "slip.dot-star",
    isRoutineInScripts: true,
    on: "permissions",
    when: ({ recursive, target }) => recursive && target.word.kind === "glob" && /(?:^|\/)\.\*$/.test(target.word.text),
    verdict: "ask",
    reason: "In many shells .* matches .., the folder above.",
    advice: "Write .[!.]* instead.",
    matches: ["chown -R dev .*"],
    ignores: ["chown -R dev .[!.]*"],
  }),
  effectRule({
    id: "slip.empty-variable-permissions",
    isRoutineInScripts: true,
    on: "permissions",
    when: ({ recursive, target: { word }, invocation }) =>
      recursive &&
      invocation.parent?.program !== "find" &&
      word.holes[0]?.mayBeEmpty === true &&
      /^.\/\*?$/.test(word.marked),
    verdict: "ask",
    reason: "Changes the whole system if this variable is empty.",
    advice: "Write ${NAME:?} to stop when it is.",
    matches: ["chown -R app $APP_DIR/", 'chmod -R 755 "$DIR"/*'],
    ignores: ['chmod -R 755 "$DIR"', 'chown -R app "${APP_DIR:?}/"'],
  }),
];
