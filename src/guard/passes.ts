import { existsSync, readFileSync, rmdirSync, unlinkSync } from "node:fs";
import { attempt, rethrowFault } from "../base/attempt.ts";
import type { Places } from "../base/os/places.ts";
import { sha256 } from "../base/os/sha256.ts";
import { parentOf } from "../base/paths.ts";
import { type Analysis, scriptOf } from "../model/analysis.ts";
import type { Finding } from "../model/finding.ts";
import { distinctAmong } from "../policy/what-runs.ts";
import { isFresh, removeStale, statePath, writePrivate } from "./state/files.ts";
import { fingerprint } from "./state/fingerprint.ts";
import type { Occasion } from "./types.ts";

export const PASS_MINUTES = 5;

/** A line that the terminal lets through reaches the shell's snippet next, so the terminal hands its pass on. */
const HANDED_ON = ".for-shell";
const HANDED_ON_SECONDS = 30;

/** Why a flagged line is let through all the same. */
export type Waiver = "observe" | "pass" | "handed-on";

/** A pass is a file with this name, since the line may hold a secret. */
export const passName = (places: Places, line: string): string => fingerprint(places, line.trim());

/** A pass holds a mark for each thing that its owner was shown, in the folder where they were shown it. */
export function marksOf(places: Places, findings: readonly Finding[], analysis: Analysis): string[] {
  const key = fingerprint(places, analysis.cwd);
  return distinctAmong(findings, analysis).map((shown) => sha256(key + JSON.stringify(shown)));
}

/** The mark of whoever has typed the line out: it covers all that stands on the line itself, in any folder. */
export const AS_TYPED = "as-typed";

function covers(pass: string, findings: readonly Finding[], { caller, analysis }: Occasion): boolean {
  if (pass.endsWith(HANDED_ON)) return true;
  const marks = new Set(readFileSync(pass, "utf8").split("\n"));
  const needed = marks.has(AS_TYPED) ? findings.filter(scriptOf) : findings;
  return marksOf(caller.places, needed, analysis).every((mark) => marks.has(mark));
}

const lifetimeOf = (pass: string) => (pass.endsWith(HANDED_ON) ? HANDED_ON_SECONDS : PASS_MINUTES * 60);

export function grantPass(places: Places, name: string, marks: readonly string[] = [AS_TYPED]): void {
  const path = statePath(places, "passes", name);
  if (!path) throw new Error("There is nowhere to keep a pass: set HOME or XDG_STATE_HOME.");
  if (!writePrivate(path, marks.join("\n")))
    throw new Error(`There is nowhere to keep a pass: ${parentOf(path)} cannot be written.`);
}

/** The folder goes with its last pass, so that later lines can tell at once that there is none. */
function removeStalePasses(folder: string): void {
  removeStale(folder, lifetimeOf);
  attempt(() => rmdirSync(folder));
}

function findPass(folder: string, findings: readonly Finding[], occasion: Occasion): string | undefined {
  const { line, caller } = occasion;
  const endings = caller.audience === "shell" && !caller.preview ? [HANDED_ON, ""] : [""];
  return endings
    .flatMap((ending) =>
      [line.command, line.typed ?? line.command].map((text) => `${folder}/${passName(caller.places, text)}${ending}`),
    )
    .find((pass) => isFresh(pass, lifetimeOf(pass)) && covers(pass, findings, occasion));
}

/** Of several handlers that spend a pass at once, only one can remove its file. */
function usePass(occasion: Occasion, findings: readonly Finding[], spend: boolean): Waiver | undefined {
  const { places, audience } = occasion.caller;
  const folder = statePath(places, "passes");
  if (!folder || !existsSync(folder)) return undefined;
  try {
    const path = findPass(folder, findings, occasion);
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

export function waiverFor(
  occasion: Occasion,
  { spend, findings = [] }: { spend: boolean; findings?: readonly Finding[] },
): Waiver | undefined {
  const { policy, caller } = occasion;
  if (policy.observe) return "observe";
  return caller.audience === "agent" || policy.locked ? undefined : usePass(occasion, findings, spend);
}
