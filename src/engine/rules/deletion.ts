import { globMatches } from "../../base/glob.ts";
import { UNREADABLE } from "../../base/markers.ts";
import { basename, isInside } from "../../base/paths.ts";
import { oneLine } from "../../base/text.ts";
import type { Delete, PlacedPath } from "../../model/effect.ts";
import {
  isCore,
  isDotfile,
  isKeyFile,
  isScratch,
  isSystemSetting,
  isVital,
  nameOf,
  shownName,
} from "../../model/known-paths.ts";
import type { EffectRule } from "../../model/rule.ts";
import { inLine, rewritten } from "../../model/suggest.ts";
import { programNamed } from "../../programs/look-up.ts";
import { isDear, isExpendable, isValuable, weightOf } from "./worth.ts";

const isSearch = ({ extent }: Delete) => extent === "matches" || extent === "matches-all";
/** It takes a folder with all that is in it, or every file in one. */
const isWholesale = ({ recursive, target, extent }: Delete) => extent !== "matches" && (recursive || target.contents);
const GIT_FOLDER = /(?:^|\/)\.git(?:\/(?:objects(?:\/pack)?|refs(?:\/heads|\/tags)?|logs|modules))?\/?$/;
const GIT_FILE = /(?:^|\/)\.git\/(?:HEAD|packed-refs|refs\/stash|objects\/pack\/[^/]*\.pack)$/;

const PACKAGE_LOCKS = [
  ["/var/lib/dpkg/lock", "/var/lib/dpkg/lock-frontend", "/var/lib/apt/lists/lock", "/var/cache/apt/archives/lock"],
  ["/var/lib/rpm/.rpm.lock"],
].flat();

/** `root / "build"` in a program: unlike a shell variable, the first part cannot be left unset unnoticed. */
const isNamedByCode = ({ word: { marked }, contents }: PlacedPath) =>
  marked.startsWith(`${UNREADABLE}/`) && !contents && /^\w[\w.-]*$/.test(basename(marked));

const preview = (effect: Delete, line: string) => programNamed(effect.invocation.program)?.preview?.(effect, line);

/** Named behind a `*`, these are meant as files, and not as endings. */
const HIDDEN_NAMES = [".git", ".env", ".venv", ".next", ".cache"];

/** `rm * .log` */
function hasStraySpace({ invocation: { args }, target }: Delete): boolean {
  const at = target.contents ? args.slice(0, 20).indexOf(target.word) : -1;
  const next = args[at + 1]?.text ?? "";
  return at >= 0 && /^\.\w{1,5}$/.test(next) && !HIDDEN_NAMES.includes(next);
}

function withoutStraySpace({ invocation, target }: Delete, line: string): string | undefined {
  const next = invocation.args[invocation.args.indexOf(target.word) + 1];
  const joined = rewritten(invocation, (word) => {
    if (word === target.word) return word.source + next?.source;
    return word === next ? "" : undefined;
  });
  return inLine(line, invocation, joined);
}

function deletesSystemFile({ target }: Delete): boolean {
  const { path = "", zone } = target;
  if (path.startsWith("/etc/")) return isSystemSetting(target);
  if (!path.startsWith("/var/"))
    return zone === "disk" || path === "/dev/null" || (isCore(target) && !path.startsWith("/usr/local/"));
  const isState = ["/var/lib", "/var/spool", "/var/backups", "/var/mail"].some((folder) => isInside(path, folder));
  return zone === "system" && isState && !/lock|\.(?:pid|lck)$/.test(basename(path));
}

export const deletionRules = (): EffectRule<Delete>[] => [
  {
    id: "delete.home",
    when: (effect) =>
      effect.target.zone === "home" && effect.recursive && isWholesale(effect) && effect.extent !== "extras",
    verdict: "block",
    reason: "Deletes your whole home folder.",
    advice: "Name the folder that you mean, and check for a stray space.",
    matches: ["rm -rf ~", 'rm -rf "$HOME"/*', "rm -rf ~ /scratch/old", "cd && rm -r .", "find ~ -type f -delete"],
    ignores: ["rm -rf '~'", "rm -rf ./~"],
  },
  {
    id: "delete.system",
    when: (effect) =>
      isVital(effect.target) && effect.target.zone !== "home" && effect.recursive && isWholesale(effect),
    verdict: "block",
    reason: "Deletes the system: the machine would not recover.",
    advice: "Name the folder that you mean, and check for a stray space.",
    matches: ["rm -rf /", "rm -fr /etc", "rm -r /*", "rm -rf /var /cache/app", "rm -rf /{usr,opt}", "find / -delete"],
  },
  {
    id: "slip.stray-space",
    when: hasStraySpace,
    verdict: "ask",
    reason: "Deletes every file here: is the space after * a slip?",
    suggest: withoutStraySpace,
    matches: ["rm * .log", "rm -f logs/* .tmp"],
    ignores: ["rm *.log", "rm -rf build/* .cache"],
  },
  {
    id: "slip.empty-variable",
    loss: "described",
    when: (effect) => {
      const { ifEmpty, recursive, extent } = effect;
      if (!ifEmpty || extent === "matches" || !(recursive || ifEmpty.contents)) return false;
      return isDear(ifEmpty) && ifEmpty.path !== effect.target.path;
    },
    verdict: "ask",
    reason: "Deletes far more if a variable here is empty.",
    detail: ({ target, ifEmpty }) => oneLine(`${target.word.text} would then be ${ifEmpty?.word.text}.`),
    advice: "Write ${NAME:?} to stop when it is.",
    matches: ['rm -rf "$APP_DIR/"*', "rm -f $OUT/*", "rm -rf ./$name", "rm -rf /tmp/$job", "rm -rf ~/$dir"],
    ignores: ["rm -rf /tmp/job-$id", 'rm -rf "dist/$name"', 'rm -f "$dir/a.txt"', 'rm -rf "/tmp/${job:?}"'],
  },
  {
    id: "slip.cd-may-fail",
    loss: "described",
    when: (effect) =>
      isWholesale(effect) && !isDear(effect.target) && Boolean(effect.ifCdFails && isDear(effect.ifCdFails)),
    verdict: "ask",
    reason: "Deletes in the wrong folder if the cd fails.",
    detail: ({ ifCdFails }) => ifCdFails && `It would then empty ${shownName(ifCdFails)}.`,
    advice: "Join them with && instead.",
    suggest: (_, line) => line.replace(/(\bcd [^;&|\n]+?) ?[;\n] */, "$1 && "),
    uncertain: () => true,
    matches: ["cd out; rm -rf *", "cd /tmp/work; make; rm -rf ./*"],
    ignores: ["cd out && rm -rf *", "cd out || exit; rm -rf *", "set -e; cd out; rm -rf *", "cd app; rm -rf build"],
  },
  {
    id: "delete.sync",
    loss: "counted",
    when: ({ extent, target }) => extent === "extras" && isDear(target),
    verdict: "ask",
    reason: "Deletes whatever the source lacks at the destination.",
    advice: "A dry run lists it.",
    suggest: preview,
    matches: ["rsync -a --delete empty/ ~/Documents/", "rsync -av dist/ ~ --delete-after", "rsync -a --del a/ ."],
    ignores: ["rsync -an --delete a/ ~/b/", "rsync -a --delete src/ build/", "rsync -a a/ ~/b/"],
  },
  {
    id: "delete.matches",
    loss: "counted",
    when: (effect) => isSearch(effect) && !isExpendable(effect.ifCdFails ?? effect.target),
    verdict: "ask",
    reason: "Deletes whatever the search or pipe turns up.",
    detail: ({ target }) => (target.path ? `The search covers ${shownName(target)}.` : ""),
    advice: "List the matches first.",
    suggest: preview,
    uncertain: ({ target }) => !isVital(target),
    matches: [
      "find . -name '*.log' -delete",
      "find . -type d -exec rm -rf {} +",
      "ls | xargs rm -rf",
      "rm $(find src -name '*.bak')",
      'cat list | while read f; do rm "$f"; done',
    ],
    ignores: ["find . -name '*.log'", "find /tmp/build -type f -delete", "find . -name -delete", "echo a b | xargs rm"],
  },
  {
    id: "delete.working-tree",
    loss: "counted",
    when: (effect) => effect.target.zone === "tree" && isWholesale(effect),
    verdict: "ask",
    reason: "Deletes everything in the working folder.",
    advice: "Name what you mean.",
    suggest: preview,
    matches: ["rm -rf .", "rm -rf *", "rm *", 'rm -rf "$PWD"', "rm -rf ../project", 'for f in *; do rm -r "$f"; done'],
    ignores: ["rm -rf node_modules", "rm -rf build/*", "rm -f *.o", "rm '*'"],
  },
  {
    id: "delete.repository",
    loss: "described",
    when: (effect) =>
      !isScratch(effect.target) &&
      !effect.target.word.text.includes("node_modules/") &&
      (isWholesale(effect) ? GIT_FOLDER : GIT_FILE).test(nameOf(effect.target)),
    verdict: "ask",
    reason: "Deletes the repository's history, stashes and branches.",
    matches: ["rm -rf .git", "rm -rf .git/objects/*"],
    ignores: ["rm .git/index.lock", "rm -rf .github", "rm -rf /tmp/clone/.git"],
  },
  {
    id: "delete.temp-folder",
    loss: "counted",
    when: (effect) => effect.target.zone === "temp-folder" && isWholesale(effect),
    verdict: "ask",
    reason: "Deletes the temp files of every running program.",
    suggest: preview,
    matches: ["rm -rf /tmp", "rm -rf /var/tmp/*", "rm -rf $TMPDIR"],
    ignores: ["rm -rf /tmp/my-dir", "rm -rf $TMPDIR/my-dir", 'd=$(mktemp -d); rm -rf "$d"'],
  },
  {
    id: "delete.unknown",
    loss: "counted",
    when: (effect) => effect.target.zone === "unknown" && isWholesale(effect) && !isNamedByCode(effect.target),
    verdict: "ask",
    reason: "Deletes a folder whose path the line does not show.",
    advice: "Check its value first.",
    suggest: preview,
    matches: ["rm -rf $BUILD_DIR", 'rm -r "$(cat target.txt)"'],
    ignores: ['out=build; rm -rf "$out"', 'rm -f "$file"'],
  },
  {
    id: "delete.outside",
    loss: "counted",
    when: (effect) => isDear(effect.target) && effect.target.zone !== "unknown" && isWholesale(effect),
    verdict: "ask",
    reason: "Deletes a folder's files outside the working tree.",
    weight: weightOf,
    suggest: preview,
    matches: ["rm -rf ../other", "rm -r ~/Documents", "rm -rf /opt/app", "rm ~/Pictures/*", "rm -rf /tmp/../srv/a"],
    ignores: ["rm ~/Downloads/old.zip", "rm -rf ~/project/dist"],
  },
  {
    id: "delete.keys",
    loss: "described",
    when: ({ target }) => isKeyFile(target) || isDotfile(target),
    verdict: "ask",
    reason: "Deletes keys or personal settings for good.",
    matches: ["rm ~/.ssh/id_ed25519", "rm -f ~/.bashrc"],
    ignores: ["rm .eslintrc", "rm ~/.zcompdump"],
  },
  {
    id: "delete.package-lock",
    when: ({ target: { path = "" }, invocation }) =>
      invocation.elevated && PACKAGE_LOCKS.some((lock) => globMatches(path, lock)),
    verdict: "ask",
    reason: "Lets two package managers run at once and break packages.",
    advice: "The lock ends with the program that holds it: wait for that, or stop it.",
    isRoutineInScripts: true,
    matches: [
      "sudo rm -f /var/lib/dpkg/lock*",
      "sudo rm /var/lib/apt/lists/lock",
      "sudo rm /var/cache/apt/archives/lock",
    ],
    ignores: ["sudo rm /var/lib/pacman/db.lck", "sudo rm /var/cache/apt/archives/*.deb"],
  },
  {
    id: "delete.system-file",
    loss: "described",
    when: deletesSystemFile,
    verdict: "ask",
    reason: "Deletes a file that the system depends on.",
    matches: ["rm /etc/passwd", "rm -f /boot/vmlinuz-6.1", "unlink /bin/sh", "rm /var/lib/mysql/ibdata1"],
    ignores: ["rm /usr/local/bin/tool", "rm /etc/nginx/sites-enabled/default", "rm /var/lib/dpkg/lock-frontend"],
  },
  {
    id: "delete.valuables",
    loss: "counted",
    when: ({ target }) => target.word.kind === "glob" && isDear(target) && isValuable(target),
    verdict: "ask",
    reason: "Deletes every backup or personal file that matches.",
    suggest: preview,
    matches: ["sudo rm /backup/*.sql.gz", "rm ~/Pictures/2024/*.jpg", "rm /srv/shop/*.sqlite3"],
    ignores: ["rm ~/Downloads/*.sql", "rm dumps/*.sql", "rm ~/Documents/*.tmp", "rm /backup/monday.sql.gz"],
  },
];
