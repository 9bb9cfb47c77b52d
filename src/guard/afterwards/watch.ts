// Opens a line that is about to run, and takes its checkpoint. It is loaded only for a line that may take something.

import { attempt } from "../../base/attempt.ts";
import { newestPid } from "../../base/os/processes.ts";
import { asTyped } from "../../model/analysis.ts";
import type { Effect } from "../../model/effect.ts";
import { type Finding, shreddedBy } from "../../model/finding.ts";
import { isOpaque, willCheckpoint } from "../checkpoints/gate.ts";
import { unpin } from "../checkpoints/mirror.ts";
import { makersOf } from "../checkpoints/runs.ts";
import { occurrenceOf } from "../copies/occurrence.ts";
import { handOver } from "../copies/store/owner.ts";
import { newId, readCopy } from "../copies/store/records.ts";
import type { Decision, Occasion } from "../types.ts";
import { fingerprintOf } from "./earlier.ts";
import { close } from "./look.ts";
import { forgetOpenLine, type OpenLine, readOpenLines, saveOpenLine } from "./open-lines.ts";
import { openFilesFor, seatOf } from "./seats.ts";

const MOST_PATHS = 200;
const CLEAN_UP = /^(?:\w*clean|clobber)(?:[:_-][\w-]+)?$/;

export interface Prospects {
  readonly findings: readonly Finding[];
  /** Of the copy that has been kept for the line. */
  readonly id: string | undefined;
  readonly twin: OpenLine | undefined;
}

const pathsOf = (effects: readonly Effect[]) =>
  effects
    .flatMap((effect) => ("target" in effect && effect.target.word.kind === "literal" && effect.target.path) || [])
    .slice(0, MOST_PATHS);

/** What the words of the line say about the files that it will take. */
function intentOf({ analysis }: Occasion): Pick<OpenLine, "meant" | "typed" | "isCleanUp"> {
  const { effects, invocations } = asTyped(analysis);
  const writes = effects.filter((effect) => effect.kind === "write");
  const removals = effects.filter(
    (effect) => effect.kind === "move" || (effect.kind === "delete" && effect.extent === "named"),
  );
  return {
    // A destination may be a folder, whose other files are not meant.
    meant: pathsOf([...removals, ...writes.filter(({ transfer }) => !transfer?.folder)]),
    typed: pathsOf(writes.filter(({ redirected, mode, transfer }) => redirected || transfer || mode === "edit")),
    isCleanUp: invocations.some(({ args }) => args.slice(0, MOST_PATHS).some(({ text }) => CLEAN_UP.test(text))),
  };
}

/** A line that nothing will report the end of, and that has taken nothing, leaves the watch to the next checkpoint. */
async function relieveEarlier(store: string, line: OpenLine, { caller }: Occasion): Promise<void> {
  const isRelieved = (each: OpenLine) =>
    each.seat === line.seat &&
    each.id !== line.id &&
    !each.call &&
    !each.shell &&
    !each.jobs &&
    !each.doomed &&
    each.mirrors.length > 0 &&
    each.mirrors.every((mirror) => line.mirrors.includes(mirror)) &&
    !readCopy(store, each.id);
  for (const each of readOpenLines(store, openFilesFor(store, caller)).filter(isRelieved)) await close(store, each);
}

/** Says whether there is anything to look at once the line has run. */
export async function watch(
  store: string,
  occasion: Occasion,
  decision: Decision,
  prospects: Prospects,
): Promise<boolean> {
  const { line, caller, analysis } = occasion;
  const { findings, twin } = prospects;
  const id = prospects.id ?? twin?.id ?? newId(store);
  const shredded = shreddedBy(findings);
  const doomed = shredded.length > 0 ? (await import("./doomed.ts")).noteDoomed(store, shredded) : undefined;
  const checkpoints = willCheckpoint(occasion, findings) ? await import("../checkpoints/checkpoint.ts") : undefined;
  const { mirrors = [], roots = [line.cwd] } = (await checkpoints?.takeCheckpoint(store, id, occasion, findings)) ?? {};
  if (twin) forgetOpenLine(store, twin);
  for (const mirror of twin?.mirrors ?? []) if (!mirrors.includes(mirror)) unpin(mirror, id);
  if (mirrors.length === 0 && !doomed && !prospects.id && !twin) return false;

  const editsInPlace = findings.some(
    ({ atStake, effect }) => atStake && effect?.kind === "write" && effect.mode === "edit",
  );
  const open: OpenLine = {
    ...occurrenceOf(occasion, id),
    ...intentOf(occasion),
    audience: caller.audience,
    seat: seatOf(caller),
    call: caller.seat?.call,
    shell: caller.seat?.shell,
    isBackground: caller.seat?.isBackground,
    fingerprint: fingerprintOf(line, caller),
    newestPid: newestPid(),
    mirrors,
    roots,
    makers: mirrors.length > 0 ? makersOf(analysis, caller) : [],
    isOpaque: isOpaque(occasion, findings),
    mayBeCancelled: decision.verdict === "ask" && !editsInPlace,
    noteOnCopy: decision.noteOnCopy ?? twin?.noteOnCopy,
    doomed,
    passedOver: [],
  };
  const isSaved = attempt(() => saveOpenLine(store, open) ?? true) === true;
  if (isSaved && !open.call && !open.shell) await relieveEarlier(store, open, occasion);
  handOver(store, mirrors);
  return isSaved;
}
