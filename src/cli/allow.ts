// The forms of `secondlook allow`. Each returns what to print.

import type { Places } from "../base/os/places.ts";
import { oneLine } from "../base/text.ts";
import { type LastFlagged, readLastFlagged } from "../guard/last-flagged.ts";
import { AS_TYPED, grantPass, marksOf, PASS_MINUTES, passName } from "../guard/passes.ts";
import type { Decision } from "../guard/types.ts";
import { scriptOf } from "../model/analysis.ts";
import { addExceptions } from "../policy/add-exceptions.ts";
import { loadPolicy } from "../policy/load.ts";

const ONCE = `may run once within ${PASS_MINUTES} minutes`;

async function refuseUnderLock(places: Places): Promise<void> {
  if ((await loadPolicy(places, "")).locked) throw new Error("the system's policy is locked, so there are no passes.");
}

async function lastFlagged(places: Places): Promise<LastFlagged> {
  await refuseUnderLock(places);
  const last = readLastFlagged(places);
  if (!last) throw new Error("no flagged line is on record. Name one with: secondlook allow --once 'LINE'");
  return last;
}

/** `judged` is the verdict on the line here and now. What its scripts do is let through only as it is shown. */
export async function allowOnce(places: Places, line: string, judged?: Decision): Promise<string> {
  if (line.trim() === "") throw new Error("the line is empty.");
  await refuseUnderLock(places);
  const inScripts = judged?.findings.filter(scriptOf) ?? [];
  const marks = judged ? marksOf(places, inScripts, judged.analysis) : [];
  grantPass(places, passName(places, line), [AS_TYPED, ...marks]);
  return [`That exact line ${ONCE}.`, ...new Set(inScripts.map(({ detail = "" }) => oneLine(detail)))].join("\n  ");
}

export async function allowLastOnce(places: Places): Promise<string> {
  const { pass, marks, command } = await lastFlagged(places);
  grantPass(places, pass, marks);
  return command ? `This line ${ONCE}:\n  ${oneLine(command)}` : `The line that was last flagged ${ONCE}.`;
}

export async function allowLastAlways(places: Places): Promise<string> {
  const { always, command = "" } = await lastFlagged(places);
  if ("obstacle" in always) {
    throw new Error(
      `the last line cannot be allowed for good, as ${always.obstacle}. Without --always it may run once.`,
    );
  }
  const path = await addExceptions(places, always.exceptions);
  const folder = oneLine(always.exceptions[0]?.cwd ?? "");
  const unseen = new Set(
    always.exceptions.flatMap(({ runs }) => (runs && !command.includes(runs) ? `\n    running: ${runs}` : [])),
  );
  return `This line may now always run in ${folder}:\n  ${oneLine(command)}${[...unseen].join("")}\nTo take that back, remove it from ${path}.`;
}
