import { basename, from } from "../base/paths.ts";
import type { Probe } from "./probe.ts";

const PASSED_OVER = ["node_modules", "__pycache__", ".git", ".venv", "venv"];

const isWorthSearching = (folder: string) => !PASSED_OVER.includes(basename(folder));

/** What lies near the top of some folders. The search runs on everyday lines, so it keeps out of dependencies. */
export function searchTop(probe: Probe, tops: readonly string[], mostListed: number, mostEntries: number) {
  const folders = tops.filter(isWorthSearching);
  const files: string[] = [];
  for (const [place, folder] of folders.entries()) {
    if (place === mostListed || folders.length > mostEntries) break;
    for (const entry of probe.list(folder, mostEntries).entries) {
      const path = from(folder, entry.name);
      if (!entry.isDirectory()) files.push(path);
      else if (isWorthSearching(path)) folders.push(path);
    }
  }
  return { folders, files };
}
