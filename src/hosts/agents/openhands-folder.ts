// OpenHands' shell keeps its `cd` from one call to the next, while the hook is told the folder that it started in.
// So a note for each session says where its last line ended.
import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { realDisk } from "../../base/os/disk.ts";
import { exists, listFolder } from "../../base/os/files.ts";
import type { Places } from "../../base/os/places.ts";
import { sha256 } from "../../base/os/sha256.ts";
import { parentOf } from "../../base/paths.ts";
import type { Line } from "../../guard/types.ts";
import type { Analysis } from "../../model/analysis.ts";
import { objectIn, type Payload } from "./payload.ts";
import { inUncertainFolder } from "./uncertain-folder.ts";

const KEPT_MS = 30 * 24 * 60 * 60 * 1000;

/** The folders that the shell may be in, the likeliest first. None if it has surely not left its first. */
type Guesses = readonly string[];

const inputOf = (payload: Payload) => objectIn(payload.tool_input, "the tool's input");

const notePath = ({ session_id: id }: Payload, { stateHome }: Places) =>
  stateHome && typeof id === "string" ? `${stateHome}/secondlook/folders/${sha256(id)}` : undefined;

function startNote(path: string): void {
  const folder = parentOf(path);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const other of listFolder(folder).map((name) => `${folder}/${name}`)) {
    if (statSync(other).mtimeMs < Date.now() - KEPT_MS) rmSync(other, { force: true });
  }
  writeFileSync(path, "[]", { mode: 0o600 });
}

/** Undefined if no note can be kept, since a `cd` would then go unnoticed. */
function guessesFor(payload: Payload, places: Places): Guesses | undefined {
  const path = notePath(payload, places);
  if (!path) return undefined;
  try {
    if (!exists(path)) startNote(path);
    return inputOf(payload).reset === true ? [] : JSON.parse(readFileSync(path, "utf8")).map(String);
  } catch {
    return undefined;
  }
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
  try {
    writeFileSync(path, JSON.stringify(isBack ? [] : [endsIn ?? first, cwd]));
  } catch {
    // The line has been judged, and must get its answer.
  }
}
