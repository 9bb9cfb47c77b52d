import { basename, isInside } from "../../base/paths.ts";
import { isLogName } from "../../model/build-output.ts";
import type { PlacedPath, Write } from "../../model/effect.ts";
import {
  isCore,
  isCritical,
  isDotfile,
  isKeyFile,
  isScratch,
  isShellStartup,
  isSystemSetting,
  nameOf,
} from "../../model/known-paths.ts";
import type { EffectRule } from "../../model/rule.ts";
import { inLine, withFlag } from "../../model/suggest.ts";
import { filesDownloaded, programNamed } from "../../programs/look-up.ts";
import { soleHole, type Word } from "../../syntax/shell/word.ts";

const loses = ({ mode }: Write) => mode === "replace" || mode === "empty";

function appendInstead({ invocation, target, redirected, mode }: Write, line: string): string | undefined {
  const option = redirected ? undefined : programNamed(invocation.program)?.appendOption;
  if (option) return inLine(line, invocation, withFlag({ invocation }, option));
  const start = target.word.span?.start;
  if (!redirected || start === undefined || mode === "empty") return undefined;
  return line.slice(0, start).replace(/>\|?(?= *$)/, ">>") + line.slice(start);
}

const holdsData = (name: string) =>
  /\.(?:db|sqlite3?|kdbx|tfstate)$|(?:^|\/)\.(?:env(?:\.\w+)?|git\/(?:HEAD|config|index))$/.test(name);

/** What a search or pattern finds, or a loop's variable for it, with nothing added. */
const isEachMatch = ({ text, source }: Word) =>
  basename(text).includes("*") && (source === text || /^"?\$\{?\w+\}?"?$/.test(source));

function truncates({ mode, target, expectsFile }: Write): boolean {
  if (mode !== "empty" || isScratch(target)) return false;
  if (target.zone === "system") return true;

  const exists = target.contents || isEachMatch(target.word) || expectsFile;
  return exists || target.zone === "outside" ? !isLogName(nameOf(target)) : holdsData(nameOf(target));
}

/** A raw copy to a place that the line does not show, or noise over a file with no end or in place. */
function overwritesBlindly({ raw, target }: Write): boolean {
  if (!raw || isScratch(target)) return false;
  if (target.zone === "unknown") return soleHole(target.word) !== undefined && !raw.isBounded;
  return raw.isNoise && (!raw.isBounded || (raw.isInPlace && target.zone !== "in-tree"));
}

const ESSENTIAL_PROGRAMS = ["sh", "bash", "dash", "ls", "su", "sudo", "env", "login", "init", "python", "python3"];
const C_LIBRARY = /^(?:\/usr)?\/lib\w*\/.*(?:libc[.-]|ld-)/;
const SYSTEM_DATABASES = ["/var/lib/mysql", "/var/lib/postgresql", "/var/lib/dpkg", "/var/lib/rpm"];

function isSystemFile(target: PlacedPath): boolean {
  const path = nameOf(target);
  if ([".bak", ".orig", ".old", ".backup"].some((ending) => path.endsWith(ending))) return false;
  const isEssential = ESSENTIAL_PROGRAMS.includes(path.replace(/^(?:\/usr)?\/s?bin\//, "")) || C_LIBRARY.test(path);
  return (
    isSystemSetting(target) ||
    (isCore(target) && isEssential) ||
    SYSTEM_DATABASES.some((folder) => isInside(path, folder))
  );
}

export const writeRules = (): EffectRule<Write>[] => [
  {
    id: "disk.overwrite",
    when: ({ target }) => target.zone === "disk",
    verdict: "ask",
    reason: "Overwrites a disk and all the data on it.",
    advice: "Check the device with lsblk.",
    matches: [
      "dd if=/dev/zero of=/dev/sda",
      "cat disk.img > /dev/sdb",
      "cp a.iso /dev/nvme0n1",
      "pv a.img | tee /dev/mmcblk0",
    ],
    ignores: ["dd if=/dev/sda of=disk.img", "dd if=/dev/zero of=/dev/null count=1", "echo hi > /dev/ttyUSB0"],
  },
  {
    id: "slip.overwrites-input",
    when: ({ isInput, target }) => isInput === true && target.zone !== "sink",
    verdict: "ask",
    reason: "Empties the file before the command has read it.",
    advice: "Write to another file, then move that into place.",
    suggest({ target: { word } }, line) {
      const endsLine = word.span?.end === line.trimEnd().length;
      if (!endsLine || !/>[|!]? *$/.test(line.slice(0, word.span?.start))) return undefined;
      return `${line.trimEnd()}.new && mv ${word.source}.new ${word.source}`;
    },
    matches: [
      "sort names.txt > names.txt",
      "cat a | uniq > ./a",
      "tr a b < f > f",
      "jq . a.json | tee a.json",
      "fmt-tool a.js > a.js",
    ],
    ignores: ["sort a > b", "sort -o a a", "grep a b > a", "sort a > t && cat t > a", "echo a.txt > a.txt"],
  },
  {
    id: "write.kernel-trigger",
    when: ({ target }) =>
      /^\/proc\/sysrq-trigger$|^\/sys\/(?:block\/.+\/device\/delete|firmware\/efi\/.*)$/.test(target.path ?? ""),
    verdict: "ask",
    reason: "Can crash the machine or drop a disk at once.",
    matches: ["echo b > /proc/sysrq-trigger"],
    ignores: ["echo 3 > /proc/sys/vm/drop_caches"],
  },
  {
    id: "write.keys",
    loss: "described",
    when: (effect) => loses(effect) && isKeyFile(effect.target),
    verdict: "ask",
    reason: "Overwrites keys or access settings for good.",
    suggest: appendInstead,
    matches: ["cat key.pub > ~/.ssh/authorized_keys", "cp new ~/.ssh/id_ed25519", "cp config ~/.kube/"],
    ignores: ["cat key.pub >> ~/.ssh/authorized_keys", "cp -n config ~/.kube/"],
  },
  {
    id: "write.dotfile",
    loss: "described",
    when: (effect) => loses(effect) && isDotfile(effect.target),
    verdict: "ask",
    reason: "Replaces all that is in this settings file.",
    advice: "To add to it, use >> or tee -a.",
    suggest: appendInstead,
    matches: [
      "echo 'alias l=ls' > ~/.bashrc",
      "echo a | tee ~/.zshrc",
      "cp dotfiles/.gitconfig ~",
      "curl -o ~/.vimrc example.com/v",
    ],
    ignores: [
      "echo 'alias l=ls' >> ~/.bashrc",
      "echo dist > .gitignore",
      "cp ~/.bashrc ~/.bashrc.bak",
      "sed -i s/a/b/ ~/.zshrc",
    ],
  },
  {
    id: "write.download-at-login",
    when: ({ target, invocation }) =>
      isShellStartup(target) && (invocation.stdin?.origin === "download" || filesDownloaded(invocation) !== undefined),
    verdict: "ask",
    reason: "Every new shell would run this unread download.",
    advice: "Save it and read it first.",
    matches: ["curl -s example.com/aliases >> ~/.bashrc", "wget -qO- example.com/env | tee -a ~/.zshrc"],
    ignores: ["curl -s example.com/ignore >> .gitignore", 'echo "IP=$(curl -s example.com/ip)" >> ~/.bashrc'],
  },
  {
    id: "write.critical-file",
    when: (effect) =>
      isCritical(effect.target) && !(effect.mode === "append" && nameOf(effect.target) === "/etc/fstab"),
    verdict: "ask",
    reason: "Changes a file that login or boot depends on.",
    advice: "Keep a copy, and a root shell open.",
    matches: [
      "echo x > /etc/passwd",
      "echo 'a ALL=(ALL) ALL' >> /etc/sudoers",
      "sed -i 1d /etc/shadow",
      "echo a | tee /etc/fstab",
    ],
    ignores: ["cat /etc/passwd > users.txt", "echo '/swap none swap sw 0 0' | tee -a /etc/fstab"],
  },
  {
    id: "write.system-file",
    loss: "described",
    when: (effect) => loses(effect) && isSystemFile(effect.target),
    verdict: "ask",
    reason: "Replaces all that is in a system file.",
    advice: "To add to it, use >> or tee -a.",
    suggest: appendInstead,
    matches: ["echo '10.0.0.2 db' > /etc/hosts", "cp sshd_config /etc/ssh/sshd_config", "cp a /bin/sh"],
    ignores: [
      "echo '10.0.0.2 db' | tee -a /etc/hosts",
      "echo deb | tee /etc/apt/sources.list.d/a.list",
      "cp tool /usr/local/bin/",
    ],
  },
  {
    id: "write.raw",
    when: overwritesBlindly,
    verdict: "ask",
    reason: "Overwrites a file or device with raw data.",
    matches: ["dd if=os.iso of=$DISK", "dd if=/dev/urandom of=~/thesis.pdf"],
    ignores: ["dd if=/dev/zero of=test.img bs=1M count=10", "dd if=a.bin of=b.bin"],
  },
  {
    id: "write.truncate",
    loss: "described",
    when: truncates,
    verdict: "ask",
    reason: "Empties a file for good.",
    matches: ["truncate -s 0 notes.txt", ": > app.db", "> /var/log/auth.log", "cat /dev/null > ~/notes.txt"],
    ignores: ["truncate -s 0 debug.log", "truncate -s 10G disk.img", "> new.txt", ": > /tmp/out"],
  },
];
