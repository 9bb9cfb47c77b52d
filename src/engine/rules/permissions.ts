import type { Permissions } from "../../model/effect.ts";
import { isKeyFile, isKeyFolder, isVital } from "../../model/known-paths.ts";
import type { EffectRule } from "../../model/rule.ts";
import { letsAnyoneWrite, letsOthersRead, locksOut, reachesSystem, setsUserId, takesServicesData } from "./modes.ts";

const isSystems = ({ target }: Permissions) => target.zone === "system" || target.zone === "disk";

export const permissionRules = (): EffectRule<Permissions>[] => [
  {
    id: "permissions.system",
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
  },
  {
    id: "permissions.world-writable",
    isRoutineInScripts: true,
    when: (effect) =>
      letsAnyoneWrite(effect) &&
      (isSystems(effect) || (effect.recursive && ["outside", "tree"].includes(effect.target.zone))),
    verdict: "ask",
    reason: "Lets every user and program change these files.",
    advice: "Give access to one user or group instead.",
    matches: ["chmod 777 /etc/passwd", "chmod -R o+w /var/www", "chmod 666 /var/run/docker.sock", "chmod -R 777 ."],
    ignores: ["chmod 755 /usr/local/bin/tool", "chmod -R g+w /var/www", "chmod -R 777 storage"],
  },
  {
    id: "permissions.system-files",
    isRoutineInScripts: true,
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
  },
  {
    id: "permissions.service-data",
    isRoutineInScripts: true,
    when: takesServicesData,
    verdict: "ask",
    reason: "Changes permissions that a service needs on its data.",
    advice: "It may refuse to start, and the old ones are not recorded.",
    matches: ["chown -R sam: /var/lib/postgresql", "chmod -R 755 /var/lib/mysql", "chown -R $USER /var/lib/docker"],
    ignores: ["chown -R mysql:mysql /var/lib/mysql", "chmod -R 700 /var/lib/postgresql", "chown -R app /var/lib/app"],
  },
  {
    id: "permissions.keys",
    isRoutineInScripts: true,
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
  },
  {
    id: "permissions.setuid",
    isRoutineInScripts: true,
    when: (effect) => setsUserId(effect) && isSystems(effect),
    verdict: "ask",
    reason: "Lets every user run this program as its owner.",
    matches: ["chmod u+s /bin/bash", "chmod 4755 /usr/bin/find"],
    ignores: ["chmod g+s /srv/shared"],
  },
  {
    id: "permissions.lock-out",
    isRoutineInScripts: true,
    when: (effect) => effect.recursive && locksOut(effect) && effect.target.zone !== "temp",
    verdict: "ask",
    reason: "Makes a whole folder unreadable and loses its modes.",
    matches: ["chmod -R 000 ."],
    ignores: ["chmod -R go-rwx private"],
  },
  {
    id: "slip.dot-star",
    isRoutineInScripts: true,
    when: ({ recursive, target }) => recursive && target.word.kind === "glob" && /(?:^|\/)\.\*$/.test(target.word.text),
    verdict: "ask",
    reason: "In many shells .* matches .., the folder above.",
    advice: "Write .[!.]* instead.",
    matches: ["chown -R dev .*"],
    ignores: ["chown -R dev .[!.]*"],
  },
  {
    id: "slip.empty-variable-permissions",
    isRoutineInScripts: true,
    when: ({ recursive, target: { word, search } }) =>
      recursive && !search && word.holes[0]?.mayBeEmpty === true && /^.\/\*?$/.test(word.marked),
    verdict: "ask",
    reason: "Changes the whole system if this variable is empty.",
    advice: "Write ${NAME:?} to stop when it is.",
    matches: ["chown -R app $APP_DIR/", 'chmod -R 755 "$DIR"/*'],
    ignores: ['chmod -R 755 "$DIR"', 'chown -R app "${APP_DIR:?}/"'],
  },
];
