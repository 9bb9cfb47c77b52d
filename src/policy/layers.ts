import type { Probe } from "../facts/probe.ts";
import type { FactFinding } from "../facts/rules.ts";
import type { Analysis } from "../model/analysis.ts";
import { type Finding, isStricter } from "../model/finding.ts";
import { withOrigin } from "../model/script-origin.ts";
import { findCustom } from "./custom.ts";
import { excuser, type Fingerprint, namesRule } from "./exceptions.ts";
import type { Layer } from "./policy.ts";
import { findProtected } from "./protect/protect.ts";

/** A rule's own id is longer than its family's, and wins. */
const verdictFor = ({ rules = {} }: Layer, rule: string) =>
  Object.entries(rules)
    .filter(([id]) => namesRule(id, rule))
    .sort(([a], [b]) => b.length - a.length)[0]?.[1];

function adjust(finding: FactFinding, layer: Layer, excuses: ReturnType<typeof excuser>): Finding {
  if (finding.isFixed) return finding;
  if (layer.exception?.some((exception) => excuses(exception, finding))) return { ...finding, verdict: "allow" };
  const verdict = verdictFor(layer, finding.rule) ?? verdictFor(layer, finding.cause ?? finding.rule);
  return verdict && (layer.mayLoosen || !isStricter(finding.verdict, verdict))
    ? { ...finding, verdict, spared: undefined }
    : finding;
}

/** Each file adds its own findings, then has its say on all so far. */
export function applyLayers(
  layers: readonly Layer[],
  findings: readonly Finding[],
  analysis: Analysis,
  probe: Probe,
  fingerprint?: Fingerprint,
): readonly Finding[] {
  const excuses = excuser(analysis, fingerprint);
  let soFar = findings;
  for (const layer of layers) {
    const own = [...findProtected(layer, analysis, findings, probe), ...findCustom(layer, analysis)].map(withOrigin);
    soFar = soFar.concat(own).map((finding) => adjust(finding, layer, excuses));
  }
  return soFar;
}
