import type { Analysis } from "../../engine/analysis.ts";
import type { Finding } from "../../engine/finding.ts";
import type { Probe } from "../../facts/probe.ts";
import type { FactFinding } from "../../facts/rules.ts";
import { expandHome, normalise } from "../../shell/paths.ts";
import { followLinks, linkFollower } from "../paths.ts";
import type { Layer } from "../policy.ts";
import { globMatches, isUnder, matchesName, namesOf } from "../wildcard.ts";
import { isChange, type Reach, reachOf, VERBS } from "./changes.ts";
import { discardedByGit, namedByGit } from "./git.ts";
import { namedByTools } from "./tools.ts";

const TOO_SLOW: Finding = {
  rule: "policy.limit",
  verdict: "ask",
  reason: "Too many paths to check against the protected ones.",
};

/** Both sides may hold wildcards: the pattern as the policy has it, the name as it was typed. */
const overlap = (pattern: string, name: string) => matchesName(pattern, name) || globMatches(name, pattern);

/** Does the folder hold what the pattern names? Beyond a `**`, only the disk could tell. */
function holds(folder: string, pattern: string): boolean {
  const [outer, inner] = [namesOf(folder), namesOf(pattern)];
  return outer.every(
    (name, index) => index < inner.length && inner[index] !== "**" && overlap(inner[index] ?? "", name),
  );
}

const reaches = ({ path, isDeep }: Reach, pattern: string) =>
  isUnder(pattern, path, pattern.includes("**") ? matchesName : overlap) || (isDeep && holds(path, pattern));

/** A relative path is taken from the project's folder, and in the other files matches in any folder. */
function anchor(path: string, layer: Layer, home: string | undefined): string[] {
  const expanded = expandHome(path, home);
  const base = layer.scope === "project" ? layer.path.slice(0, layer.path.lastIndexOf("/")) : "/**";
  const pattern = expanded.startsWith("/") ? expanded : `${base}/${expanded}`;
  return [...new Set([normalise(pattern), followLinks(pattern)])];
}

export function findProtected(
  layer: Layer,
  { invocations, effects, home }: Analysis,
  found: readonly FactFinding[],
  openDisk: () => Probe,
): Finding[] {
  if (!layer.protect) return [];
  const probe = openDisk();
  const changes = [
    ...effects,
    ...invocations.flatMap((invocation) =>
      invocation.program === "git" ? namedByGit(invocation, probe) : namedByTools(invocation),
    ),
    ...found.flatMap(discardedByGit),
  ].filter(isChange);
  if (changes.length === 0) return [];
  const entries = layer.protect.map((entry) => ({ ...entry, patterns: anchor(entry.path, layer, home) }));
  const patterns = entries.flatMap((entry) => entry.patterns);
  const disk = { probe, follow: linkFollower() };
  const advice = `It is protected by ${layer.path}.`;
  const findings: Finding[] = [];
  for (const effect of changes) {
    const hits = new Set<(typeof entries)[number]>();
    for (const reach of reachOf(effect, disk, patterns)) {
      if (probe.isOutOfTime()) break;
      for (const entry of entries) if (entry.patterns.some((pattern) => reaches(reach, pattern))) hits.add(entry);
    }
    for (const { path, verdict = "ask", reason: detail } of hits) {
      const reason = `${VERBS[effect.kind]} the protected path ${path}.`;
      const { invocation } = effect;
      findings.push({ rule: "policy.protected", verdict, reason, detail, advice, invocation, effect });
    }
    if (probe.isOutOfTime()) return [...findings, TOO_SLOW];
  }
  return findings;
}
