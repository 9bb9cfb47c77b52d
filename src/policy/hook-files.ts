import { existsSync } from "node:fs";
import { type Folder, readDropIn, settingsFolders } from "@secondlook/protocol/settings";
import type { Places } from "../base/os/places.ts";

function usersMayConfigure(folders: readonly Folder[]): boolean {
  const gate = folders
    .filter(({ scope }) => scope === "system")
    .flatMap(({ path }) => readDropIn(`${path}/hooks.conf`).assignments)
    .findLast(({ key }) => key === "hook_config_allow_user");
  return gate?.value === "true";
}

/**
 * The path of the copy that counts of one of the example hooks' files, such as `ai-judge-allow.conf`.
 * The vendor's samples in `/usr/lib` never do.
 */
export function findHookFile(name: string, places: Places): string | undefined {
  const folders = settingsFolders(places);
  const holder = folders
    .slice(1)
    .findLast(({ path, scope }) => existsSync(`${path}/${name}`) && (scope === "system" || usersMayConfigure(folders)));
  return holder && `${holder.path}/${name}`;
}
