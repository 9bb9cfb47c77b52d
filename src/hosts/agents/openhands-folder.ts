import { existsSync } from "node:fs";
import { objectIn, type Payload } from "../../agents/shared/payload.ts";
import { realDisk } from "../../base/os/disk.ts";
import type { Places } from "../../base/os/places.ts";
import { sha256 } from "../../base/os/sha256.ts";
import { parentOf } from "../../base/paths.ts";
import { readJson, removeStale, statePath, writePrivate } from "../../guard/state/files.ts";
import type { Line } from "../../guard/types.ts";
import type { Analysis } from "../../model/analysis.ts";
import { inUncertainFolder } from "./uncertain-folder.ts";

const SECONDS_KEPT = 30 * 24 * 3600;

/** The folders that the shell may be in, the likeliest first. None if it has surely not left its first. */
type Guesses = readonly string[];

const inputOf = (payload: Payload) => objectIn(payload.tool_input, "the tool's input");

const notePath = ({ session_id: id }: Payload, places: Places) =>
  typeof id === "string" ? statePath(places, "folders", sha256(id)) : undefined;

/** Undefined if no note can be kept, since a `cd` would then go unnoticed. */
function guessesFor(payload: Payload, places: Places): Guesses | undefined {
  const path = notePath(payload, places);
  if (!path) return undefined;
  if (!existsSync(path)) {
    removeStale(parentOf(path), () => SECONDS_KEPT);
    if (!writePrivate(path, "[]")) return undefined;
  }
  const noted = inputOf(payload).reset === true ? [] : readJson(path);
  return Array.isArray(noted) ? noted.map(String) : undefined;
}

export function inOpenHandsFolder(line: Line, payload: Payload, places: Places): Line {
  const guesses = guessesFor(payload, places);
  const cwd = guesses?.find((folder) => realDisk.kindOf(folder) === "folder") ?? line.cwd;
  // Input goes to a running program, which may be a shell on another machine.
  if (inputOf(payload).is_input === true) return { ...line, cwd, runs: undefined };
  return guesses?.length === 0 ? line : inUncertainFolder({ ...line, cwd });
}

/** Notes where a line that was let through leaves the shell. Its `cd` may yet fail, so the old folder stays a guess. */
export function followOpenHands({ cwd, endsIn, runs }: Analysis, payload: Payload, places: Places): void {
  const [path, guesses] = [notePath(payload, places), guessesFor(payload, places)];
  if (!path || !guesses) return;
  const first = String(payload.working_dir);
  const isBack = endsIn === first && runs === "here";
  const isReset = inputOf(payload).reset === true;
  if (endsIn === cwd && !isBack && !isReset) return;
  writePrivate(path, JSON.stringify(isBack ? [] : [endsIn ?? first, cwd]));
}
