// OpenCode has no command hooks. It loads our plugin, which holds the whole engine, from its plugins folder.
import { existsSync, rmSync } from "node:fs";
import { readText } from "../../base/os/files.ts";
import type { Places } from "../../base/os/places.ts";
import { writeAtomically } from "../../base/os/write-atomically.ts";
import { inPackage } from "../build/package-root.ts";
import type { HandlerChoice } from "../handler-flags.ts";
import { type Target, userFolder } from "../target.ts";

export const pluginPath = (places: Places): string =>
  `${userFolder(places, "configHome")}/opencode/plugins/secondlook.js`;

export const builtPlugin = (): string | undefined => readText(inPackage("dist/opencode/secondlook.js"));

export function installInOpenCode(
  { places, system }: Target,
  { name, profile, onError }: HandlerChoice,
  dryRun = false,
) {
  if (system || name === "judge" || profile || onError) {
    throw new Error(
      "--host opencode takes only --dry-run. Its plugin follows the policy and the terminal's fail mode.",
    );
  }
  const [plugin, path] = [builtPlugin(), pluginPath(places)];
  if (!plugin) throw new Error("this secondlook has no OpenCode plugin. Run `npm run build`.");
  if (dryRun) return console.log(`Would install ${path}`);
  writeAtomically(path, plugin);
  console.log(`Installed ${path}\nRestart OpenCode to load it.`);
}

export function uninstallFromOpenCode({ places }: Target, dryRun = false): void {
  const path = pluginPath(places);
  const isInstalled = existsSync(path);
  if (isInstalled && !dryRun) rmSync(path);
  console.log(
    isInstalled ? `${dryRun ? "Would remove" : "Removed"} ${path}` : `Nothing to remove: there is no ${path}`,
  );
}
