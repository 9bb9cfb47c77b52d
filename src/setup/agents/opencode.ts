// OpenCode has no command hooks. It loads our plugin, which holds the whole engine, from its plugins folder.
import { existsSync, rmSync } from "node:fs";
import opencode from "../../agents/opencode.ts";
import { readText } from "../../base/os/files.ts";
import type { Places } from "../../base/os/places.ts";
import { writeAtomically } from "../../base/os/write-atomically.ts";
import { inPackage } from "../build/package-root.ts";
import type { Installer } from "../installer.ts";
import { type InstallScope, userFolder } from "../scope.ts";

export const pluginPath = (places: Places): string =>
  `${userFolder(places, "configHome")}/opencode/${opencode.settings.file}`;

export const builtPlugin = (): string | undefined => readText(inPackage("dist/opencode/secondlook.js"));

export function openCodeInstaller({ places }: InstallScope): Installer {
  const path = pluginPath(places);
  return {
    installation({ name, profile, onError }) {
      if (name === "judge" || profile || onError) {
        throw new Error(
          "--host opencode takes only --dry-run. Its plugin follows the policy and the terminal's fail mode.",
        );
      }
      const plugin = builtPlugin();
      if (!plugin) throw new Error("this secondlook has no OpenCode plugin. Run `npm run build`.");
      return {
        files: [path],
        preview: `Would install ${path}`,
        write() {
          writeAtomically(path, plugin);
          return `Installed ${path}`;
        },
        afterword: "Restart OpenCode to load it.",
      };
    },
    removal: () => ({ files: [path], items: [path].filter(existsSync), remove: () => rmSync(path, { force: true }) }),
  };
}
