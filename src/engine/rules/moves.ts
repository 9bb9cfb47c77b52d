import type { Move, PlacedPath } from "../../model/effect.ts";
import { isCore, isCritical, isKeyFolder, isVital } from "../../model/known-paths.ts";
import type { EffectRule } from "../../model/rule.ts";

const ESSENTIAL_FOLDERS = ["/usr/bin", "/usr/sbin", "/usr/share", "/usr/local"];
/** A folder straight in `/etc`, the libraries' folders, and any program or library. */
const SYSTEM_PART = /^\/(?:etc\/[\w-]+|usr\/lib\w*|(?:usr\/)?(?:s?bin|lib\w*)\/.*)$/;

function isEssential(target: PlacedPath): boolean {
  const { path = "" } = target;
  if (isCritical(target) || isKeyFolder(target) || path === "/var/lib" || path === "/var/log") return true;
  return isCore(target) && (ESSENTIAL_FOLDERS.includes(path) || SYSTEM_PART.test(path));
}

export const moveRules = (): EffectRule<Move>[] => [
  {
    id: "move.system",
    when: ({ target }) => isVital(target) && !(target.contents && ["/mnt", "/media"].includes(target.path ?? "")),
    verdict: "block",
    reason: "Moves the system or a home folder out of its place.",
    advice: "Check for a stray space.",
    matches: ["mv /etc /etc.old", "mv /* /tmp/x", "mv ~ /mnt/backup"],
    ignores: ["mv notes.txt ~", "mv tool /opt"],
  },
  {
    id: "slip.empty-variable-move",
    // Without root, the system cannot be moved.
    when: ({ target: { word }, invocation }) =>
      invocation.elevated && word.holes[0]?.mayBeEmpty === true && /^.\/\*$/.test(word.marked),
    verdict: "ask",
    reason: "Moves the whole system if this variable is empty.",
    advice: "Write ${NAME:?} to stop when it is.",
    matches: ['sudo mv "$SRC"/* /mnt/new/'],
    ignores: ['sudo mv "${SRC:?}"/* /mnt/new/', 'sudo mv "$SRC"/*.txt docs/'],
  },
  {
    id: "move.to-null",
    when: ({ destination }) => /^\/dev\/null(?:\/|$)/.test(destination.path ?? ""),
    verdict: "ask",
    reason: "Loses the file, and as root breaks /dev/null.",
    matches: ["mv notes.txt /dev/null"],
  },
  {
    id: "move.essential",
    when: ({ target }) => isEssential(target),
    verdict: "ask",
    reason: "Moves away something that the system or login needs.",
    matches: ["mv /etc/passwd /tmp/", "mv /usr/bin /usr/bin.old", "mv ~/.ssh /tmp/keys"],
    ignores: ["mv /etc/nginx/a.conf /etc/nginx/a.conf.bak", "mv ~/Downloads/a.pdf ~/Documents/"],
  },
];
