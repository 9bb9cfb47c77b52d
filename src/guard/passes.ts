import { mkdirSync, rmdirSync, rmSync, unlinkSync, writeFileSync } from "node:fs";
import { exists, listFolder, statIfPresent } from "../base/os/files.ts";
import type { Places } from "../base/os/places.ts";
import { sha256 } from "../base/os/sha256.ts";
import { stateFolder } from "./log/files.ts";
import type { AuditRecord } from "./log/record.ts";
import type { Occasion } from "./types.ts";

export const PASS_MINUTES = 5;

function passFolder(places: Places): string | undefined {
  const state = stateFolder(places);
  return state && `${state}/passes`;
}

/** A pass is an empty file with this name, since the line may hold a secret. */
export const passName = (line: string): string => sha256(line.trim());

function isFresh(path: string): boolean {
  const granted = statIfPresent(path)?.mtimeMs ?? 0;
  return Math.abs(Date.now() - granted) < PASS_MINUTES * 60_000;
}

export function grantPass(places: Places, name: string): void {
  const folder = passFolder(places);
  if (!folder) throw new Error("There is nowhere to keep a pass: set HOME or XDG_STATE_HOME.");
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(`${folder}/${name}`, "", { mode: 0o600 });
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

/** Of several handlers that spend a pass at once, only one can remove its file. */
function usePass({ line, caller }: Occasion, spend: boolean): boolean {
  const folder = passFolder(caller.places);
  if (!folder || !exists(folder)) return false;
  try {
    const path = [line.command, line.typed ?? line.command].map((text) => `${folder}/${passName(text)}`).find(isFresh);
    if (path && spend) unlinkSync(path);
    return path !== undefined;
  } catch {
    return false;
  } finally {
    if (spend) removeStalePasses(folder);
  }
}

/** Why a flagged line is let through all the same, if it is. */
export function waiverFor(occasion: Occasion, { spend }: { spend: boolean }): AuditRecord["waived"] {
  const { policy, caller } = occasion;
  if (policy.observe) return "observe";
  return caller.audience !== "agent" && !policy.locked && usePass(occasion, spend) ? "pass" : undefined;
}
