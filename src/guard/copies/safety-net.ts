// The guard's step that keeps copies. It is loaded only for a line that puts files at stake.

import { existsSync } from "node:fs";
import { openProbe } from "../../facts/probe.ts";
import { scriptOf } from "../../model/analysis.ts";
import type { Caller } from "../../model/caller.ts";
import type { AtStake, Finding } from "../../model/finding.ts";
import { isNested } from "../handlers/nested.ts";
import { waiverFor } from "../passes.ts";
import { redactStart } from "../secrets/redact.ts";
import type { Occasion } from "../types.ts";
import { Allowance, causeOf } from "./limits.ts";
import { type CopyResult, describeResult } from "./notes.ts";
import { type Prospect, planCopy, seenIn } from "./plan.ts";
import { recordsFolder, storeOf } from "./store/layout.ts";
import { findRepeat, rememberNewest } from "./store/repeat.ts";
import { mayBeFull } from "./store/tally.ts";
import { vaultFinder } from "./store/vaults.ts";
import { writeCopy } from "./write.ts";

const MOST_MILLISECONDS = 3000;
const LONGEST_LINE = 500;

export interface SafetyNet {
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

/** The start of the line, redacted, for `undo --list`. A heredoc's body is left out: it is long, and a file's content. */
function startOfLine({ line: { command, cwd }, caller: { env } }: Occasion): string {
  const bodyAt = command.includes("<<") ? command.indexOf("\n", command.indexOf("<<")) : -1;
  const head = bodyAt < 0 ? command : `${command.slice(0, bodyAt)} ...`;
  return redactStart(head, LONGEST_LINE, { cwd, env });
}

function copy(store: string, stakes: readonly AtStake[], occasion: Occasion): CopyResult {
  const { line, analysis, caller } = occasion;
  const time = Date.now();
  const allowance = new Allowance(timeForCopying(caller));
  const prospects = planCopy(stakes, vaultFinder(store, openProbe(caller), analysis.effects), allowance);
  const seen = seenIn(prospects);
  const files = seen.filter(({ stats }) => !stats.isDirectory()).length;
  if (files === 0 || caller.preview) return { prospects, files };

  const repeat = findRepeat(store, seen, occasion);
  if (repeat) {
    const wasAnnounced = repeat.audience === "terminal" && caller.audience === "shell";
    return { prospects, files, id: repeat.id, wasAnnounced };
  }
  try {
    const command = startOfLine(occasion);
    const record = writeCopy(store, seen, { time, command, cwd: line.cwd }, allowance);
    rememberNewest(store, record, seen, occasion);
    return { prospects, files, id: record.id };
  } catch (error) {
    return failure(stakes, causeOf(error));
  }
}

const failure = (stakes: readonly AtStake[], obstacle: string): CopyResult => ({
  prospects: stakes.map(() => ({ seen: [], secrets: [], obstacle })),
  files: 0,
});

/** A fault here costs only room on the disk, and must not cost the verdict. */
async function tidyUp(store: string, shredded: readonly string[]): Promise<void> {
  try {
    if (shredded.length > 0 && existsSync(recordsFolder(store)))
      (await import("./dropping/shred.ts")).dropCopiesOf(store, shredded);
    if (mayBeFull(store)) (await import("./dropping/sweep.ts")).makeRoom(store);
  } catch {
    // The next copy tries again.
  }
}

/** Every `make clean` deletes a few files that no list knows as build output. A note each time would nag. */
const isTidyingUp = (finding: Finding) =>
  scriptOf(finding) !== undefined && finding.effect?.kind === "delete" && !finding.effect.recursive;

const isComplete = ({ obstacle, secrets }: Prospect) => !obstacle && secrets.length === 0;

/** Keeps one copy of all that the findings put at stake, as far as it fits. A preview only looks. Never rejects. */
export async function keepCopies(occasion: Occasion, findings: readonly Finding[]): Promise<SafetyNet | undefined> {
  const { caller, policy } = occasion;
  const isBlocked = findings.some(({ verdict }) => verdict === "block") && !waiverFor(occasion, { spend: false });
  if (isBlocked || isNested(caller)) return undefined;
  const store = storeOf(caller.places);
  const all = [...new Set(findings.flatMap(({ atStake }) => atStake ?? []))];
  const shredded = all.flatMap(({ change, paths }) => (change === "shredded" ? paths : []));
  const stakes = all.filter(({ change }) => change !== "shredded");
  const wanted = stakes.map((stake) => ({ ...stake, except: [...(stake.except ?? []), ...shredded] }));

  const result =
    store && policy.undo
      ? copy(store, wanted, occasion)
      : failure(stakes, policy.undo ? "HOME is not set" : "the policy turns copies off");
  if (store && !caller.preview) await tidyUp(store, shredded);

  const gaps = new Set(stakes.filter((_, at) => !isComplete(result.prospects[at] as Prospect)));
  const deletes = findings.some((finding) => finding.atStake?.change === "deleted" && !isTidyingUp(finding));
  const isWorthANote = policy.undo && (caller.preview || (deletes && !result.wasAnnounced));
  return {
    hasGaps: gaps.size > 0,
    raise: (finding) =>
      finding.atStake?.ifNoCopy && gaps.has(finding.atStake)
        ? { ...finding, ...finding.atStake.ifNoCopy, spared: undefined }
        : finding,
    note: (isFlagged) => (isFlagged || isWorthANote ? describeResult(result, caller.preview === true) : undefined),
  };
}
