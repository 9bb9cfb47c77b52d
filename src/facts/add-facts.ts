import type { Analysis } from "../model/analysis.ts";
import type { Finding } from "../model/finding.ts";
import { changesFolder, changesToLookAt } from "./files/gate.ts";
import { type Inquiry, isLocal } from "./inquiry.ts";
import type { Probe } from "./probe.ts";
import { withFailure } from "./rules.ts";
import { onlyDefinite } from "./scripts/definite.ts";
import { mayShowSecret } from "./secrets/gate.ts";

// This file is loaded for every line. It only decides which look-ups a line needs, and loads those.

const namesDevice = ({ invocation, effect }: Finding) =>
  effect
    ? effect.kind === "write" && effect.target.zone === "disk"
    : invocation?.args.some(({ text }) => text.startsWith("/dev/"));

/** Files come last, as counting them takes whatever time is left. */
function lookUpsFor(analysis: Analysis, findings: readonly Finding[]) {
  const { effects } = analysis;
  const disks = findings.some(namesDevice) ? [import("./disks.ts")] : [];
  if (analysis.runs === "unseen") return disks;
  return [
    ...disks,
    effects.some(({ kind, invocation }) => kind === "discard" && isLocal(invocation)) && import("./git/discards.ts"),
    analysis.shown.some(mayShowSecret) && import("./secrets/look-up.ts"),
    effects.some(changesFolder) && import("./permissions.ts"),
    changesToLookAt(analysis, findings).length > 0 && import("./files/look-up.ts"),
  ].filter((lookUp) => lookUp !== false);
}

/** Sharpens and raises a line's findings with what the disk and the repository show. */
export async function addFacts(
  analysis: Analysis,
  findings: readonly Finding[],
  risks: Inquiry["risks"],
  openProbe: () => Promise<Probe>,
): Promise<readonly Finding[]> {
  const needed = lookUpsFor(analysis, findings);
  if (needed.length === 0) return onlyDefinite(findings, analysis);
  const lookUps = await Promise.all(needed);
  const inquiry = { analysis, risks, probe: await openProbe() };
  let known = findings;
  for (const { lookUp } of lookUps) {
    try {
      known = lookUp(known, inquiry);
    } catch {
      known = withFailure(known);
    }
  }
  return onlyDefinite(known, analysis);
}
