import { procLink, procText } from "../../base/os/processes.ts";
import { basename } from "../../base/paths.ts";
import { SHELLS } from "../../base/shells.ts";
import type { Line } from "../../guard/types.ts";
import { LEADING, parseOptions } from "../../syntax/options.ts";
import { literal } from "../../syntax/shell/word.ts";
import type { Tab, Tabs } from "./tabs.ts";

/** Programs that only read their input, each with the number of operands at which it reads a file instead. */
const READERS: Readonly<Record<string, number>> = {
  base64: 1,
  bc: 1,
  cat: 1,
  grep: 2,
  jq: 2,
  md5sum: 1,
  sha256sum: 1,
  sort: 1,
  tee: Number.POSITIVE_INFINITY,
  tr: 3,
  uniq: 1,
  wc: 1,
};

/** A login shell's name starts with a dash. */
export const programOf = ({ words }: Tab): string => basename(words[0] ?? "").replace(/^-/, "");

const argumentsOf = ({ words }: Tab, options = "") => parseOptions(words.slice(1).map(literal), options, LEADING);

/** It runs as the user that we do. */
export const isOurs = ({ pid }: Tab): boolean =>
  /^Uid:\t\d+\t(\d+)/m.exec(procText(`${pid}/status`))?.[1] === String(process.geteuid?.());

/** A shell in a container, a sandbox or a chroot. */
export const hasOtherFiles = (tab: Tab): boolean =>
  SHELLS.includes(programOf(tab)) &&
  ["ns/mnt", "root"].some((link) => ![undefined, procLink(`self/${link}`)].includes(procLink(`${tab.pid}/${link}`)));

/** An interactive shell that sees the files that we see, and has our home folder. */
function isLocalShell(tab: Tab): boolean {
  if (!SHELLS.includes(programOf(tab))) return false;
  const { flags, operands } = argumentsOf(tab, "c|command o= O= rcfile= init-file= C|init-command=");
  return !flags.has("c") && operands.length === 0 && isOurs(tab) && !hasOtherFiles(tab);
}

/** A program that is not reading the keyboard leaves the line to the shell, and a pipe may lead to one. */
function runsNothing(tab: Tab): boolean {
  const { flags, operands } = argumentsOf(tab, "r|R|recursive f|file e|regexp n|null-input");
  if (operands.length >= (READERS[programOf(tab)] ?? 0) || flags.has("r", "f", "e", "n")) return false;
  const [input, output] = [procLink(`${tab.pid}/fd/0`), procLink(`${tab.pid}/fd/1`)];
  return input?.startsWith("/dev/pts/") === true && output?.startsWith("/") === true;
}

/** Whether the test holds whichever tab the line is typed in. */
export const inEveryTab = ({ matching, isComplete }: Tabs, test: (tab: Tab) => boolean): boolean =>
  isComplete && matching.length > 0 && matching.every(test);

export const goesToLocalShell = (tabs: Tabs): boolean => inEveryTab(tabs, isLocalShell);

export const isOnlyData = (tabs: Tabs): boolean => inEveryTab(tabs, runsNothing);

/** The line as input to a program that runs nothing. */
export const asData = (line: Line): Line => ({ ...line, foreground: ["cat"] });
