import { existsSync, rmdirSync, unlinkSync } from "node:fs";
import { attempt, rethrowFault } from "../base/attempt.ts";
import type { Places } from "../base/os/places.ts";
import { parentOf } from "../base/paths.ts";
import { isFresh, removeStale, statePath, writePrivate } from "./state/files.ts";
import { fingerprint } from "./state/fingerprint.ts";
import type { Occasion } from "./types.ts";

export const PASS_MINUTES = 5;

/** A line that the terminal lets through reaches the shell's snippet next, so the terminal hands its pass on. */
const HANDED_ON = ".for-shell";
const HANDED_ON_SECONDS = 30;

/** Why a flagged line is let through all the same. */
export type Waiver = "observe" | "pass" | "handed-on";

/** A pass is an empty file with this name, since the line may hold a secret. */
export const passName = (places: Places, line: string): string => fingerprint(places, line.trim());

const lifetimeOf = (pass: string) => (pass.endsWith(HANDED_ON) ? HANDED_ON_SECONDS : PASS_MINUTES * 60);

export function grantPass(places: Places, name: string): void {
  const path = statePath(places, "passes", name);
  if (!path) throw new Error("There is nowhere to keep a pass: set HOME or XDG_STATE_HOME.");
  if (!writePrivate(path, "")) throw new Error(`There is nowhere to keep a pass: ${parentOf(path)} cannot be written.`);
}

/** The folder goes with its last pass, so that later lines can tell at once that there is none. */
function removeStalePasses(folder: string): void {
  removeStale(folder, lifetimeOf);
  attempt(() => rmdirSync(folder));
}

function findPass(folder: string, { line: { command, typed = command }, caller }: Occasion): string | undefined {
  const endings = caller.audience === "shell" && !caller.preview ? [HANDED_ON, ""] : [""];
  return endings
    .flatMap((ending) => [command, typed].map((text) => `${folder}/${passName(caller.places, text)}${ending}`))
    .find((pass) => isFresh(pass, lifetimeOf(pass)));
}

/** Of several handlers that spend a pass at once, only one can remove its file. */
function usePass(occasion: Occasion, spend: boolean): Waiver | undefined {
  const { places, audience } = occasion.caller;
  const folder = statePath(places, "passes");
  if (!folder || !existsSync(folder)) return undefined;
  try {
    const path = findPass(folder, occasion);
    if (!path) return undefined;
    if (spend) unlinkSync(path);
    if (spend && audience === "terminal") writePrivate(path + HANDED_ON, "");
    return path.endsWith(HANDED_ON) ? "handed-on" : "pass";
  } catch (error) {
    return rethrowFault(error);
  } finally {
    if (spend) removeStalePasses(folder);
  }
}

export function waiverFor(occasion: Occasion, { spend }: { spend: boolean }): Waiver | undefined {
  const { policy, caller } = occasion;
  if (policy.observe) return "observe";
  return caller.audience === "agent" || policy.locked ? undefined : usePass(occasion, spend);
}
