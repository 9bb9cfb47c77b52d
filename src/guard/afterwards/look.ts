// The second look at an open line: what went becomes its copy, and it is closed if it is over.

import { attempt } from "../../base/attempt.ts";
import { isSurelyAbsent } from "../../base/os/files.ts";
import { isRunning } from "../../base/os/processes.ts";
import { parentOf } from "../../base/paths.ts";
import { oneLine } from "../../base/text.ts";
import { unpin, vaultOf } from "../checkpoints/mirror.ts";
import { noteRun } from "../checkpoints/runs.ts";
import { DAY, LINES_START, SHORT_RUN } from "../copies/limits.ts";
import type { Entry } from "../copies/store/entry.ts";
import { entriesOf, readCopy } from "../copies/store/records.ts";
import { pathsAbove } from "../copies/store/take.ts";
import { mayBeFull } from "../copies/store/tally.ts";
import { comparer } from "./changes.ts";
import { isInForeground, jobsOf } from "./jobs.ts";
import { forgetOpenLine, type Looker, type OpenLine, saveOpenLine } from "./open-lines.ts";

/**
 * Why a line is looked at. `ended`: its host says so. `next`: its seat has sent another line. `surplus`: too many have
 * come after it. `passing`: somebody else wants to know, such as `undo`.
 */
export type Prompt = "ended" | "next" | "surplus" | "passing";

/** Gives what is worth telling. */
type Look = (line: OpenLine, prompt: Prompt) => Promise<string | undefined>;

/** What the line left alone goes from its copy. A folder stays for its mode, if something in it was taken. */
function onlyTaken(entries: readonly Entry[]): Entry[] {
  const above = pathsAbove(entries.filter(({ fate }) => fate));
  return entries.flatMap((entry): Entry | [] => {
    if (entry.fate) return entry;
    return entry.kind === "folder" && above.has(entry.path) ? { ...entry, isAbove: true } : [];
  });
}

export async function close(store: string, line: OpenLine): Promise<void> {
  const copy = readCopy(store, line.id);
  if (copy && !copy.isDamaged) (await import("../copies/write.ts")).trimCopy(store, copy, onlyTaken);
  forgetOpenLine(store, line);
  for (const mirror of line.mirrors) attempt(() => unpin(mirror, line.id));
}

/** Whether the line's own turn is over, though what it started may run on. */
function hasEnded(store: string, line: OpenLine, prompt: Prompt): boolean {
  if (line.jobs) return true;
  // A background call's process may start only after its host has reported it.
  if (prompt === "ended") return !line.isBackground;
  if (line.shell !== undefined) return prompt === "next" || !isRunning(line.shell);
  // An agent's call may wait for its user's answer while the next is judged. Only its work shows that it has run.
  const copy = prompt === "next" ? readCopy(store, line.id) : undefined;
  return copy !== undefined && entriesOf(copy).some(({ fate }) => fate && fate !== "meanwhile");
}

/** Where the end is not known, or is far off, a person may have written what came after the start. */
function noteOutput({ mirrors, time, makers, typed }: OpenLine, hasJustEnded: boolean): void {
  const isShort = hasJustEnded && Date.now() - time < SHORT_RUN;
  const run = { from: time, to: isShort ? Date.now() : Math.min(Date.now(), time + LINES_START), makers, typed };
  for (const mirror of mirrors) noteRun(mirror, run);
}

/** Gives the line without what it had doomed, once that has gone from the store. */
async function dropDoomed(store: string, line: OpenLine, prompt: Prompt): Promise<OpenLine> {
  if (!line.doomed) return line;
  const isKnownToHaveRun = prompt === "ended" || (prompt === "next" && !line.mayBeCancelled);
  return { ...line, doomed: (await import("./doomed.ts")).dropIfRun(store, line.doomed, isKnownToHaveRun) };
}

/** On another filesystem a mirror lies in the git folder, and goes with it. */
function noteOnLostMirrors(store: string, { mirrors }: OpenLine): string[] {
  const vaults = mirrors.map(vaultOf).filter((vault) => vault !== store);
  const gone = vaults.map((vault) => parentOf(parentOf(vault))).filter(isSurelyAbsent);
  return gone.map((folder) => `${oneLine(folder)} went while that ran, and with it the copies of unsaved files.`);
}

/** Gives a way to look at lines, for the disk as it is now. */
export function lookerAt(store: string, looker: Looker): Look {
  const compare = comparer(store);
  return async (before, prompt) => {
    // The jobs come first: one that ends during the comparison must leave the line open for another look.
    const jobs = jobsOf(before);
    const line = await dropDoomed(store, before, prompt);
    const hasJustEnded = prompt === "ended" && !line.isBackground;
    const { changes } = compare(line);
    const collector = changes.length > 0 ? await import("./collect.ts") : undefined;
    const {
      note,
      passedOver = [],
      isKept = true,
    } = collector?.collect(line, changes, { store, looker, hasJustEnded }) ?? {};
    const isFirstLook = !line.lookedAt && prompt !== "passing";
    if (isFirstLook) noteOutput(line, hasJustEnded);

    const isOver = hasEnded(store, line, prompt) && !jobs.some(isInForeground);
    const isGivenUp = prompt === "surplus" || Math.abs(Date.now() - line.time) >= DAY;
    const after: OpenLine = {
      ...line,
      lookedAt: isFirstLook ? Date.now() : line.lookedAt,
      jobs: isOver ? jobs.map(({ pid }) => pid) : undefined,
      passedOver: [...line.passedOver, ...passedOver],
    };
    if (isKept && (isGivenUp || after.jobs?.length === 0)) await close(store, line);
    else if (JSON.stringify(after) !== JSON.stringify(before)) attempt(() => saveOpenLine(store, after));
    if (collector && mayBeFull(store)) (await import("../copies/dropping/crowding.ts")).makeRoom(store);
    return [note, ...(isFirstLook ? noteOnLostMirrors(store, line) : [])].filter(Boolean).join("\n") || undefined;
  };
}
