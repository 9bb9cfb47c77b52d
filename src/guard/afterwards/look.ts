// The second look at an open line: what went becomes its copy, and it is closed if it is over.

import { attempt } from "../../base/attempt.ts";
import { isRunning } from "../../base/os/processes.ts";
import { unpin } from "../checkpoints/mirror.ts";
import { noteRun } from "../checkpoints/runs.ts";
import { DAY, MINUTE } from "../copies/limits.ts";
import type { Entry } from "../copies/store/entry.ts";
import { entriesOf, readCopy } from "../copies/store/records.ts";
import { pathsAbove } from "../copies/store/take.ts";
import { mayBeFull } from "../copies/store/tally.ts";
import { comparer } from "./changes.ts";
import { isInForeground, jobsOf } from "./jobs.ts";
import { forgetOpenLine, type Looker, type OpenLine, saveOpenLine } from "./open-lines.ts";

/**
 * Why a line is looked at. `ended` and `cancelled`: its host says so. `next`: its seat has sent another line.
 * `surplus`: too many came after it. `passing`: somebody else wants to know, such as `undo`.
 */
export type Prompt = "ended" | "cancelled" | "next" | "surplus" | "passing";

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
function hasEnded(line: OpenLine, prompt: Prompt, hasRun: boolean): boolean {
  if (prompt === "ended" || prompt === "cancelled" || line.jobs) return true;
  // An agent's calls may overlap, and one may wait for its user's answer while the next is judged.
  if (prompt === "next") return line.shell !== undefined || hasRun;
  return line.shell !== undefined && !isRunning(line.shell);
}

/** Where the end is not known, or is far off, a person may have written what came after the first minute. */
function noteOutput({ mirrors, time, makers, typed, isBackground }: OpenLine, prompt: Prompt): void {
  const isShort = prompt === "ended" && !isBackground && Date.now() - time < 10 * MINUTE;
  const run = { from: time, to: isShort ? Date.now() : Math.min(Date.now(), time + MINUTE), makers, typed };
  for (const mirror of mirrors) noteRun(mirror, run);
}

/** Gives a way to look at lines, for the disk as it is now. A look gives what is worth telling. */
export function lookerAt(
  store: string,
  looker: Looker,
): (line: OpenLine, prompt: Prompt) => Promise<string | undefined> {
  const compare = comparer(store);
  return async (line, prompt) => {
    const hasJustEnded = prompt === "ended" && !line.isBackground;
    const doomed = line.doomed && prompt !== "cancelled" ? await import("./doomed.ts") : undefined;
    const isKnownToHaveRun = prompt === "ended" || (prompt === "next" && !line.mayBeCancelled);
    const hasShredded = line.doomed && doomed?.dropIfRun(store, line.doomed, isKnownToHaveRun);

    // The jobs come first: one that ends during the comparison must leave the line open for another.
    const jobs = prompt === "cancelled" ? [] : jobsOf(line);
    const comparison = compare(line);
    const hasChanges = prompt !== "cancelled" && comparison.changes.length > 0;
    const collected = hasChanges
      ? (await import("./collect.ts")).collect(store, line, comparison, hasJustEnded, looker)
      : undefined;
    const hadTaken = comparison.copy && entriesOf(comparison.copy).some(({ fate }) => fate && fate !== "meanwhile");
    const hasTaken = Boolean(hadTaken || collected?.hasRun || hasShredded);
    if (!line.lookedAt && prompt !== "cancelled" && prompt !== "passing") noteOutput(line, prompt);

    const isOver = hasEnded(line, prompt, hasTaken) && !jobs.some(isInForeground);
    // A background call's process may start only after its host has reported it.
    const isStarting = line.isBackground && prompt === "ended";
    const isGivenUp = prompt === "surplus" || Math.abs(Date.now() - line.time) >= DAY;
    if (((isOver && jobs.length === 0 && !isStarting) || isGivenUp) && collected?.isKept !== false)
      await close(store, line);
    else {
      const seen: Partial<OpenLine> = {
        lookedAt: line.lookedAt ?? (prompt === "passing" ? undefined : Date.now()),
        jobs: isOver && !isStarting ? jobs.map(({ pid }) => pid) : undefined,
        told: collected ? [...(line.told ?? []), ...collected.passedOver] : line.told,
        doomed: hasShredded && jobs.length === 0 ? undefined : line.doomed,
      };
      const updated = { ...line, ...seen };
      if (JSON.stringify(updated) !== JSON.stringify(line)) attempt(() => saveOpenLine(store, updated));
    }
    if (collected && mayBeFull(store)) (await import("../copies/dropping/crowding.ts")).makeRoom(store);
    return collected?.note;
  };
}
