import { existsSync } from "node:fs";
import { quote } from "shlex";
import bash from "../../../install/shell/secondlook.bash" with { type: "text" };
import fish from "../../../install/shell/secondlook.fish" with { type: "text" };
import zsh from "../../../install/shell/secondlook.zsh" with { type: "text" };
import { readText } from "../../base/os/files.ts";
import type { Places } from "../../base/os/places.ts";
import { writeAtomically } from "../../base/os/write-atomically.ts";
import { isInside, seenFrom } from "../../base/paths.ts";
import { SHELLS, type ShellName } from "../../hosts/names.ts";
import { quoteForFish } from "../../hosts/shells/fish/words.ts";
import { inPackage, isSystemPackage } from "../build/package-root.ts";
import { handlerPath } from "../executables.ts";
import { handlerCommand, hostFlags, installedPath, isStale, placeHandlers } from "../handlers.ts";
import type { HandlerChoice } from "../installer.ts";
import { readReceipt, whileLocked } from "../receipt.ts";
import { dataFolder, type InstallScope } from "../scope.ts";

const BODIES = { bash, fish, zsh };

const quoteFor = (shell: ShellName, word: string) =>
  shell === "fish" && quote(word) !== word ? quoteForFish(word) : quote(word);

/** Tells the snippet which handler to call. */
function header(shell: ShellName, handler: string, choice: HandlerChoice, places: Places): string {
  const argv = [...handlerCommand(handler, places), ...hostFlags(shell, choice)];
  const words = argv.map((word) => quoteFor(shell, word)).join(" ");
  return shell === "fish" ? `set -g _secondlook_handler ${words}` : `_secondlook_handler=(${words})`;
}

/** Does nothing where the file is absent, and spells the home folder `~`: start-up files travel between machines. */
export function loadCommand(shell: ShellName, path: string, home?: string): string {
  if (/[\r\n]/.test(path)) throw new Error("A start-up file cannot name a path with a line break.");
  const word = home && isInside(path, home) ? `~/${quoteFor(shell, seenFrom(home, path))}` : quoteFor(shell, path);
  return `[ ! -r ${word} ] || source ${word}`;
}

export const snippetPath = (shell: ShellName, scope: InstallScope): string =>
  `${dataFolder(scope)}/shell/secondlook.${shell}`;

/** What `install` puts at `snippetPath`. Under the Debian package it loads the body from there, which upgrades renew. */
export function installedSnippet(shell: ShellName, choice: HandlerChoice, scope: InstallScope): string {
  const body = isSystemPackage ? loadCommand(shell, inPackage(`install/shell/secondlook.${shell}`)) : BODIES[shell];
  return `${header(shell, installedPath(choice.name, scope), choice, scope.places)}\n${body.trimEnd()}\n`;
}

export function writeSnippet(shell: ShellName, choice: HandlerChoice, scope: InstallScope): void {
  const [path, text] = [snippetPath(shell, scope), installedSnippet(shell, choice, scope)];
  if (readText(path) !== text) writeAtomically(path, text);
}

/** A snippet and its handler must be of one release, and an install for any host renews the handlers. */
export function refreshSnippets(scope: InstallScope): void {
  const { shells } = readReceipt(scope);
  for (const shell of SHELLS) {
    if (shells[shell] && existsSync(snippetPath(shell, scope))) writeSnippet(shell, shells[shell], scope);
  }
}

/** This CLI's own handler or, where its package cannot hold one, the user's copy. */
async function lastingHandler({ name }: HandlerChoice, places: Places): Promise<string> {
  if (existsSync(handlerPath(name))) return handlerPath(name);
  const scope = { places, system: false };
  const path = installedPath(name, scope);
  if (existsSync(path) && !isStale(name, path, places)) return path;
  await whileLocked(scope, async () => {
    // No installed file calls this copy. It is recorded as used by itself, so that an uninstall leaves it.
    await placeHandlers(name, scope, [path]);
    refreshSnippets(scope);
  });
  return path;
}

/** What `secondlook init` prints. It leaves nothing on disk for `doctor` to find, so it sets a variable. */
export async function printedSnippet(shell: ShellName, choice: HandlerChoice, places: Places): Promise<string> {
  const handler = await lastingHandler(choice, places);
  return `${header(shell, handler, choice, places)}\nexport SECONDLOOK_SHELL=${shell}\n${BODIES[shell]}`;
}
