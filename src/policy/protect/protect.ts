import { globMatches, isUnder, matchesName } from "../../base/glob.ts";
import { followLinks, linkFollower } from "../../base/os/links.ts";
import { expandHome, namesOf, normalise, parentOf } from "../../base/paths.ts";
import { inTime, type Probe } from "../../facts/probe.ts";
import type { FactFinding } from "../../facts/rules.ts";
import type { Analysis } from "../../model/analysis.ts";
import type { Finding } from "../../model/finding.ts";
import type { Layer } from "../policy.ts";
import { isChange, MOST_CHANGES, type ReachedPath, reachOf, verbOf } from "./changes.ts";

// A line that is past a limit asks in any case. Its first changes are still checked, as one may call for a block.
const MOST_PAST_LIMIT = 100;

const TOO_MANY: Finding = {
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

const reaches = ({ path, isDeep }: ReachedPath, pattern: string) =>
  isUnder(pattern, path, pattern.includes("**") ? matchesName : overlap) || (isDeep && holds(path, pattern));

/** A relative path is taken from the project's folder, and in the other files matches in any folder. */
function anchor(path: string, layer: Layer, home: string | undefined): string[] {
  const expanded = expandHome(path, home);
  const base = layer.scope === "project" ? parentOf(layer.path) : "/**";
  const pattern = expanded.startsWith("/") ? expanded : `${base}/${expanded}`;
  // A no-break space may be part of the name, or have come with a paste.
  const spellings = [...new Set([pattern, pattern.replaceAll("\u00a0", " ")])];
  return [...new Set(spellings.flatMap((each) => [normalise(each), followLinks(each)]))];
}

export function findProtected(
  layer: Layer,
  analysis: Analysis,
  found: readonly FactFinding[],
  probe: Probe,
): Finding[] {
  if (!layer.protect) return [];
  const { effects, home, limit } = analysis;
  const most = limit ? MOST_PAST_LIMIT : MOST_CHANGES;
  const discards = found.flatMap(({ effect, lost }) => (effect?.kind === "discard" ? { ...effect, known: lost } : []));
  const changes = [...effects.filter(isChange), ...discards];
  const isCutShort = () => changes.length > most || probe.isOutOfTime();
  if (changes.length === 0 && !isCutShort()) return [];
  const entries = layer.protect.map((entry) => ({ ...entry, patterns: anchor(entry.path, layer, home) }));
  const patterns = entries.flatMap((entry) => entry.patterns);
  const disk = { analysis, probe, follow: linkFollower() };
  const advice = `It is protected by ${layer.path}.`;
  const findings = inTime(probe, changes.slice(0, most), (effect) => {
    const hits = inTime(probe, reachOf(effect, disk, patterns), (reach) =>
      entries.filter((entry) => entry.patterns.some((pattern) => reaches(reach, pattern))),
    );
    return [...new Set(hits)].map(({ path, verdict = "ask", reason: detail }): Finding => {
      const reason = `${verbOf(effect)} the protected path ${path}.`;
      return { rule: "policy.protected", verdict, reason, detail, advice, invocation: effect.invocation, effect };
    });
  });
  return isCutShort() ? [...findings, TOO_MANY] : findings;
}
