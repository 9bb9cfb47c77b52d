import { mkdirSync, rmdirSync, rmSync, unlinkSync, writeFileSync } from "node:fs";
import { exists, listFolder, statIfPresent } from "../base/os/files.ts";
import type { Places } from "../base/os/places.ts";
import { sha256 } from "../base/os/sha256.ts";
import { stateFolder } from "./log/files.ts";
import type { Occasion } from "./types.ts";

export const PASS_MINUTES = 5;

/** A line that the terminal lets through reaches the shell's snippet next, so the terminal hands its pass on. */
const HANDED_ON = ".for-shell";
const HANDED_ON_SECONDS = 30;

/** Why a flagged line is let through all the same. */
export type Waiver = "observe" | "pass" | "handed-on";

function passFolder(places: Places): string | undefined {
  const state = stateFolder(places);
  return state && `${state}/passes`;
}

/** A pass is an empty file with this name, since the line may hold a secret. */
export const passName = (line: string): string => sha256(line.trim());

function isFresh(path: string): boolean {
  const granted = statIfPresent(path)?.mtimeMs ?? 0;
  const seconds = path.endsWith(HANDED_ON) ? HANDED_ON_SECONDS : PASS_MINUTES * 60;
  return Math.abs(Date.now() - granted) < seconds * 1000;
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

function findPass(folder: string, { line: { command, typed = command }, caller }: Occasion): string | undefined {
  const endings = caller.audience === "shell" && !caller.preview ? [HANDED_ON, ""] : [""];
  return endings
    .flatMap((ending) => [command, typed].map((text) => `${folder}/${passName(text)}${ending}`))
    .find(isFresh);
}

/** Of several handlers that spend a pass at once, only one can remove its file. */
function usePass(occasion: Occasion, spend: boolean): Waiver | undefined {
  const { places, audience } = occasion.caller;
  const folder = passFolder(places);
  if (!folder || !exists(folder)) return undefined;
  try {
    const path = findPass(folder, occasion);
    if (!path) return undefined;
    if (spend) unlinkSync(path);
    if (spend && audience === "terminal") writeFileSync(path + HANDED_ON, "", { mode: 0o600 });
    return path.endsWith(HANDED_ON) ? "handed-on" : "pass";
  } catch {
    return undefined;
  } finally {
    if (spend) removeStalePasses(folder);
  }
}

export function waiverFor(occasion: Occasion, { spend }: { spend: boolean }): Waiver | undefined {
  const { policy, caller } = occasion;
  if (policy.observe) return "observe";
  return caller.audience === "agent" || policy.locked ? undefined : usePass(occasion, spend);
}
