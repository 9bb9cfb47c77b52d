import { readText } from "../../base/os/files.ts";
import type { Places } from "../../base/os/places.ts";
import { beginsWith } from "../../policy/commands.ts";
import { findHookFile } from "../../policy/hook-files.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";

/** The commands and word prefixes of `ai-judge-allow.conf`. */
export function readAllowList(places: Places): string[] {
  const file = findHookFile("ai-judge-allow.conf", places);
  const lines = ((file && readText(file)) ?? "").split(/[\r\n]/);
  return lines.map((line) => line.replace(/(?:^|\s)#.*/, "").trim()).filter(Boolean);
}

/**
 * An entry covers what its command starts only if it goes on to name it: `sudo apt update` covers `apt update`, but
 * `sudo`, `env` or `find` alone does not cover whatever follows.
 */
export function isListed(invocation: Invocation, entries: readonly string[]): boolean {
  for (let starter: Invocation | undefined = invocation; starter; starter = starter.parent) {
    for (const entry of entries) {
      const namesIt = starter === invocation || entry.split(/\s+/).includes(invocation.name?.text ?? "");
      if (namesIt && beginsWith(starter, entry)) return true;
    }
  }
  return false;
}
