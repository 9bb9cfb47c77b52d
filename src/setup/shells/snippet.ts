import { existsSync } from "node:fs";
import { join } from "shlex";
import bash from "../../../install/shell/secondlook.bash" with { type: "text" };
import fish from "../../../install/shell/secondlook.fish" with { type: "text" };
import zsh from "../../../install/shell/secondlook.zsh" with { type: "text" };
import type { Places } from "../../base/os/places.ts";
import type { ShellName } from "../../hosts/names.ts";
import { quoteForFish } from "../../hosts/shells/fish.ts";
import type { Profile } from "../../model/caller.ts";
import type { HandlerName } from "../executables.ts";
import { handlerPath } from "../executables.ts";
import { handlerFlags } from "../handler-flags.ts";
import { installHandler, isStale } from "../handlers.ts";
import { handlerCommand, installedPath } from "../target.ts";

/** This CLI's own handler or, where its package cannot hold one, the user's copy. */
async function lastingHandler(name: HandlerName, places: Places): Promise<string> {
  if (existsSync(handlerPath(name))) return handlerPath(name);
  const target = { places, system: false };
  const path = installedPath(name, target);
  // No settings file of ours names this copy, so it counts as its own user, and another uninstall leaves it.
  if (!existsSync(path) || isStale(name, path, places)) await installHandler(name, target, path);
  return path;
}

export async function snippetFor(shell: ShellName, name: HandlerName, profile: Profile | undefined, places: Places) {
  const command = handlerCommand(await lastingHandler(name, places), places);
  const argv = [...command, ...handlerFlags(shell, { profile })];
  if (shell === "fish") return `set -g _secondlook_handler ${argv.map(quoteForFish).join(" ")}\n${fish}`;
  return `_secondlook_handler=(${join(argv)})\n${shell === "zsh" ? zsh : bash}`;
}
