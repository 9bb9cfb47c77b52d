// A start-up file may be in any encoding, so its text is held as Latin-1 here: one character for each byte.
import { existsSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { execa } from "execa";
import { statIfPresent } from "../../base/os/files.ts";
import { followLinks } from "../../base/os/links.ts";
import type { Environment, Places } from "../../base/os/places.ts";
import type { ShellName } from "../../hosts/names.ts";
import { isWritable } from "../executables.ts";
import type { Flaw } from "../report.ts";
import { userFolder } from "../scope.ts";

const MARK = "# added by secondlook install";

/** ZDOTDIR is often set in ~/.zshenv and not exported, so only zsh can tell. */
async function zshFolder(env: Environment): Promise<string | undefined> {
  const options = { cwd: "/", env, extendEnv: false, stdin: "ignore", timeout: 5000, reject: false } as const;
  const { stdout, failed } = await execa("zsh", ["-c", 'printf "\\0%s\\0" "$ZDOTDIR"'], options);
  return failed ? env.ZDOTDIR : stdout.split("\0").at(-2);
}

export async function startUpFile(shell: ShellName, places: Places, env: Environment): Promise<string> {
  if (shell === "fish") return `${userFolder(places, "configHome")}/fish/config.fish`;
  if (shell === "bash") return `${userFolder(places, "home")}/.bashrc`;
  return `${(await zshFolder(env)) || userFolder(places, "home")}/.zshrc`;
}

export const readStartUpFile = (path: string): string =>
  statIfPresent(path)?.isFile() ? readFileSync(path, "latin1") : "";

/** As a dotfile manager leaves it. Replacing such a file would go behind the manager's back. */
export function isReadOnly(path: string): boolean {
  const file = followLinks(path);
  const stats = statIfPresent(file);
  return stats !== undefined && !(stats.isFile() && stats.mode & 0o200 && [file, dirname(file)].every(isWritable));
}

/** The line that goes into the file, given the command that loads the snippet. */
export const markedLine = (command: string): string => `${command}  ${MARK}`;

const linesOf = (text: string) => text.split(/(?<=\n)/);
const isActive = (line: string) => !line.trimStart().startsWith("#");
const isOurs = (line: string) => isActive(line) && line.trimEnd().endsWith(MARK);
const asBytes = (line: string) => Buffer.from(line).toString("latin1");

export const hasLine = (text: string, line: string): boolean =>
  linesOf(text).some((each) => each.trim() === asBytes(line));

export const lacksLastLineEnd = (text: string): boolean => text !== "" && !text.endsWith("\n");

/** A line that is there already stays wherever the user has moved it. */
export function withLine(text: string, line: string): string {
  if (hasLine(text, line)) return text;
  const rest = withoutLine(text, false);
  // A carriage return would become part of the user's last word. In our line it is part of the comment.
  return `${rest}${lacksLastLineEnd(rest) ? "\n" : ""}${asBytes(line)}${rest.endsWith("\r\n") ? "\r\n" : "\n"}`;
}

/** With `endedLastLine`, the line end that `withLine` put in front goes too, unless more has been added since. */
export function withoutLine(text: string, endedLastLine: boolean): string {
  const lines = linesOf(text);
  const rest = lines.filter((line) => !isOurs(line)).join("");
  return endedLastLine && isOurs(lines.at(-1) ?? "") ? rest.replace(/\n$/, "") : rest;
}

/** Whether the file loads the snippet the slower way, through `secondlook init`. */
export const callsInit = (text: string, shell: ShellName): boolean =>
  linesOf(text).some((line) => isActive(line) && new RegExp(`secondlook\\b.*\\binit\\b.*\\b${shell}\\b`).test(line));

/** bash reads ~/.bashrc at a login, as over ssh or in macOS's Terminal, only if its profile says so. */
export function loginFlaws(shell: ShellName, { home }: Places): Flaw[] {
  if (shell !== "bash") return [];
  const profiles = [".bash_profile", ".bash_login", ".profile"].map((name) => `${home}/${name}`);
  const profile = profiles.find(existsSync) ?? `${home}/.bash_profile`;
  if (/\.bashrc|\.profile/.test(readStartUpFile(profile))) return [];
  const text = "bash: a login shell does not read ~/.bashrc, so it is not guarded.";
  return [{ text, fix: `add \`source ~/.bashrc\` to ${profile}` }];
}
