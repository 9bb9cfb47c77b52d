import { existsSync, mkdirSync, rmdirSync, rmSync, unlinkSync, writeFileSync } from "node:fs";
import { listFolder, statIfPresent } from "../base/os/files.ts";
import type { Places } from "../base/os/places.ts";
import { stateFolder } from "./log/files.ts";

export const PASS_MINUTES = 5;

function passFolder(places: Places): string | undefined {
  const state = stateFolder(places);
  return state && `${state}/passes`;
}

/** A pass is an empty file named by the line's hash, since the line may hold a secret. */
async function passPath(folder: string, line: string): Promise<string> {
  const { createHash } = await import("node:crypto");
  return `${folder}/${createHash("sha256").update(line.trim()).digest("hex")}`;
}

function isFresh(path: string): boolean {
  const granted = statIfPresent(path)?.mtimeMs ?? 0;
  return Math.abs(Date.now() - granted) < PASS_MINUTES * 60_000;
}

export async function grantPass(places: Places, line: string): Promise<void> {
  const folder = passFolder(places);
  if (!folder) throw new Error("There is nowhere to keep a pass: set HOME or XDG_STATE_HOME.");
  const path = await passPath(folder, line);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(path, "", { mode: 0o600 });
}

/** Without the folder, later lines need no hash. */
function removeStalePasses(folder: string): void {
  try {
    for (const name of listFolder(folder)) if (!isFresh(`${folder}/${name}`)) rmSync(`${folder}/${name}`);
    rmdirSync(folder);
  } catch {
    // Other passes are still waiting.
  }
}

/** Is there a pass for the line? Of several handlers that spend it at once, only one can remove the file. */
export async function usePass(places: Places, line: string, { spend }: { spend: boolean }): Promise<boolean> {
  const folder = passFolder(places);
  if (!folder || !existsSync(folder)) return false;
  try {
    const path = await passPath(folder, line);
    if (!isFresh(path)) return false;
    if (spend) unlinkSync(path);
    return true;
  } catch {
    return false;
  } finally {
    if (spend) removeStalePasses(folder);
  }
}
