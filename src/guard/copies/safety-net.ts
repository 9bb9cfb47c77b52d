// The guard's step that keeps copies. It is loaded only for a line that puts files at stake.

import { attempt } from "../../base/attempt.ts";
import { openProbe } from "../../facts/probe.ts";
import { scriptOf } from "../../model/analysis.ts";
import type { Caller } from "../../model/caller.ts";
import { type AtStake, type Finding, shreddedBy } from "../../model/finding.ts";
import type { OpenLine } from "../afterwards/open-lines.ts";
import { isNested } from "../handlers/nested.ts";
import { waiverFor } from "../passes.ts";
import type { Occasion } from "../types.ts";
import { Allowance, causeOf } from "./limits.ts";
import { type CopyResult, describeResult } from "./notes.ts";
import { occurrenceOf } from "./occurrence.ts";
import { type Prospect, planCopy, seenIn } from "./plan.ts";
import { storeOf } from "./store/layout.ts";
import { entriesOf, newId, readCopy } from "./store/records.ts";
import { mayBeFull } from "./store/tally.ts";
import { vaultFinder } from "./store/vaults.ts";
import { writeCopy } from "./write.ts";

const MOST_MILLISECONDS = 3000;

export interface SafetyNet {
  /** Undefined if nothing was copied. */
  readonly id: string | undefined;
  /** Some of what is at stake is not in the copy. */
  readonly hasGaps: boolean;
  /** Applies a finding's `ifNoCopy`, if its files are not all in the copy. */
  raise(finding: Finding): Finding;
  /** What to say of the copy, once it is known whether the line gets a question. */
  note(isFlagged: boolean): string | undefined;
}

/** Half of what the host will still wait, so that the verdict is in time whatever the disk does. */
function timeForCopying({ deployment }: Caller): number {
  const left = deployment ? (deployment.timeout() - process.uptime()) * 1000 : Number.POSITIVE_INFINITY;
  return Math.min(left / 2, MOST_MILLISECONDS);
}

/** A `twin` has been seen to be unchanged, so its copy serves for this line too. */
function copy(store: string, stakes: readonly AtStake[], occasion: Occasion, twin: OpenLine | undefined): CopyResult {
  const { analysis, caller } = occasion;
  const allowance = new Allowance(timeForCopying(caller));
  const prospects = planCopy(stakes, vaultFinder(store, openProbe(caller), analysis.effects), allowance);
  const seen = seenIn(prospects);
  const files = seen.filter(({ stats }) => !stats.isDirectory()).length;
  if (files === 0 || caller.preview) return { prospects, files };
  try {
    const id = twin?.id ?? newId(store);
    const kept = new Set(entriesOf(readCopy(store, id) ?? { parts: [] }).map(({ path }) => path));
    const missing = seen.filter(({ path }) => !kept.has(path));
    if (missing.length > 0) writeCopy(store, missing, occurrenceOf(occasion, id), allowance);
    return { prospects, files, id };
  } catch (error) {
    return failure(stakes, causeOf(error));
  }
}

const failure = (stakes: readonly AtStake[], obstacle: string): CopyResult => ({
  prospects: stakes.map(() => ({ seen: [], secrets: [], obstacle })),
  files: 0,
});

/** Every `make clean` deletes a few files that no list knows as build output. A note each time would nag. */
const isTidyingUp = (finding: Finding) =>
  scriptOf(finding) !== undefined && finding.effect?.kind === "delete" && !finding.effect.recursive;

const isComplete = ({ obstacle, secrets }: Prospect) => !obstacle && secrets.length === 0;

/** Keeps one copy of all that the findings put at stake, as far as it fits. A preview only looks. */
export async function keepCopies(
  occasion: Occasion,
  findings: readonly Finding[],
  twin?: OpenLine,
): Promise<SafetyNet | undefined> {
  const { caller, policy } = occasion;
  const isBlocked = findings.some(({ verdict }) => verdict === "block") && !waiverFor(occasion, { spend: false });
  if (isBlocked || isNested(caller)) return undefined;
  const store = storeOf(caller.places);
  const all = [...new Set(findings.flatMap(({ atStake }) => atStake ?? []))];
  const shredded = shreddedBy(findings);
  const stakes = all.filter(({ change }) => change !== "shredded");
  const wanted = stakes.map((stake) => ({ ...stake, except: [...(stake.except ?? []), ...shredded] }));

  const result =
    store && policy.undo
      ? copy(store, wanted, occasion, twin)
      : failure(stakes, policy.undo ? "HOME is not set" : "the policy turns copies off");
  if (store && result.id && mayBeFull(store)) {
    const { makeRoom } = await import("./dropping/crowding.ts");
    attempt(() => makeRoom(store));
  }

  const gaps = new Set(stakes.filter((_, at) => !isComplete(result.prospects[at] as Prospect)));
  const deletes = findings.some((finding) => finding.atStake?.change === "deleted" && !isTidyingUp(finding));
  const wasAnnounced = twin?.noteOnCopy !== undefined && twin.audience !== caller.audience;
  // A discard passes only thanks to its copy, so that is always told.
  const isMissed = async () =>
    gaps.size > 0 ||
    findings.some(({ effect, atStake }) => atStake && effect?.kind === "discard") ||
    (await import("./missed.ts")).mayBeMissed(seenIn(result.prospects), occasion);
  const isWorthANote = policy.undo && (caller.preview || (deletes && !wasAnnounced && (await isMissed())));
  return {
    id: result.id,
    hasGaps: gaps.size > 0,
    raise: (finding) =>
      finding.atStake?.ifNoCopy && gaps.has(finding.atStake)
        ? { ...finding, ...finding.atStake.ifNoCopy, spared: undefined }
        : finding,
    note: (isFlagged) => (isFlagged || isWorthANote ? describeResult(result, caller.preview === true) : undefined),
  };
}
