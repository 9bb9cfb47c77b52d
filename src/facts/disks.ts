import type { Finding } from "../model/finding.ts";
import { unmounts } from "../programs/system/unmounts.ts";
import { commandsBefore } from "./earlier.ts";
import { expand } from "./expand.ts";
import type { Inquiry, LookUp } from "./inquiry.ts";
import { isLocal } from "./inquiry.ts";
import { describe } from "./loss.ts";
import { mountsOn } from "./mounts.ts";
import { inTime } from "./probe.ts";
import { FACT_RULES, findingFor } from "./rules.ts";

/** The devices that a flagged command overwrites. */
function overwritten({ overwritesDevice, invocation, effect }: Finding, { probe }: Inquiry): string[] {
  if (!isLocal(invocation)) return [];
  if (!overwritesDevice)
    return effect?.kind === "write" && effect.target.zone === "disk" ? [effect.target.path ?? ""] : [];
  return invocation.args
    .filter(({ text }) => text.startsWith("/dev/"))
    .flatMap(({ kind, text }) => expand(probe, { kind, text: probe.systemRoot + text }, "/"))
    .map((path) => path.slice(probe.systemRoot.length));
}

function findMounted(finding: Finding, inquiry: Inquiry): Finding[] {
  const { invocation, effect } = finding;
  const all = inTime(inquiry.probe, overwritten(finding, inquiry), (device) => mountsOn(inquiry.probe, device));
  if (!invocation || all.length === 0) return [];
  // The root folder stays mounted whatever the line tries first.
  const isUnmounted = commandsBefore(invocation, inquiry.analysis).some(unmounts);
  const mounts = isUnmounted ? all.filter(({ folder }) => folder === "/") : all;
  const [first] = mounts;
  if (!first) return [];
  const { reason, detail } = describe(
    { claim: `Overwrites a disk ${first.folder ? `mounted at ${first.folder}` : "that is used for swap"}`, names: [] },
    { claim: "In use", names: mounts.map(({ device, folder }) => `${device} (${folder ?? "swap"})`) },
  );
  return [findingFor(FACT_RULES.mountedDisk, { reason, detail, invocation, effect })];
}

export const lookUp: LookUp = (findings, inquiry) => [
  ...inTime(inquiry.probe, findings, (finding) => findMounted(finding, inquiry)),
  ...findings,
];
