import type { Effect, Target } from "../effects/effect.ts";
import type { Analysis } from "../engine/analysis.ts";
import type { Finding } from "../engine/finding.ts";
import { expandHome } from "../shell/paths.ts";
import { type ExpandGlob, globExpander } from "./expand-glob.ts";
import { followLinks, linkFollower } from "./paths.ts";
import type { Layer } from "./policy.ts";
import { globMatches, isUnder, matchesName, namesOf } from "./wildcard.ts";

const VERBS = { delete: "Deletes", write: "Changes", move: "Moves", permissions: "Changes" };
type Change = Extract<Effect, { kind: keyof typeof VERBS }>;

// A repository chooses both its patterns and its files' names, and must not run the handler into its timeout.
const MOST_MILLISECONDS = 400;
const TOO_SLOW: Finding = {
  rule: "policy.limit",
  verdict: "ask",
  reason: "Too many paths to check against the protected ones.",
};

interface Disk {
  readonly expandGlob: ExpandGlob;
  readonly follow: typeof followLinks;
}

const isChange = (effect: Effect): effect is Change => effect.kind in VERBS && effect.invocation.machine === "local";

/** Both sides may hold wildcards: the pattern as the policy has it, the name as it was typed. */
const overlap = (pattern: string, name: string) => matchesName(pattern, name) || globMatches(name, pattern);

const typedPath = ({ path, contents }: Target) => (contents ? `${path}/*` : path);

/** As typed, and as the program would take it: only a write goes through a link that is the last name. */
function spellings(target: Target, followLast: boolean, { expandGlob, follow }: Disk): string[] {
  const path = target.path && typedPath(target);
  if (!path) return [];
  const matches = (target.word.kind === "glob" && expandGlob(path)) || [path];
  return matches.flatMap((match) => {
    const cut = followLast || target.word.text.endsWith("/") ? match.length : match.lastIndexOf("/");
    return match.endsWith("/..") ? [] : [...new Set([match, follow(match.slice(0, cut)) + match.slice(cut)])];
  });
}

/** Does the folder hold what the pattern names? Beyond a `**`, only the disk could tell. */
function holds(folder: string, pattern: string): boolean {
  const [outer, inner] = [namesOf(folder), namesOf(pattern)];
  return outer.every(
    (name, index) => index < inner.length && inner[index] !== "**" && overlap(inner[index] ?? "", name),
  );
}

const isRecursive = (change: Change) => change.kind === "move" || (change.kind !== "write" && change.recursive);

/** The paths that a change acts on, and whether it reaches what lies below each. */
function pathsOf(change: Change, disk: Disk): { path: string; isDeep: boolean }[] {
  const paths = spellings(change.target, change.kind === "write" || change.kind === "permissions", disk);
  const destinations = change.kind === "move" ? spellings(change.destination, true, disk) : [];
  return [
    ...paths.map((path) => ({ path, isDeep: isRecursive(change) })),
    ...destinations.map((path) => ({ path, isDeep: false })),
  ];
}

const reaches = (path: string, isDeep: boolean, pattern: string) =>
  isUnder(pattern, path, pattern.includes("**") ? matchesName : overlap) || (isDeep && holds(path, pattern));

/** A relative path is taken from the project's folder, and in the other files matches in any folder. */
function anchor(path: string, layer: Layer, home: string | undefined): string[] {
  const expanded = expandHome(path, home);
  const base = layer.scope === "project" ? layer.path.slice(0, layer.path.lastIndexOf("/")) : "/**";
  const pattern = expanded.startsWith("/") ? expanded : `${base}/${expanded}`;
  return [...new Set([pattern, followLinks(pattern)])];
}

export function findProtected(layer: Layer, { effects, home }: Analysis): Finding[] {
  const changes = layer.protect ? effects.filter(isChange) : [];
  if (changes.length === 0) return [];
  const entries = (layer.protect ?? []).map((entry) => ({ ...entry, patterns: anchor(entry.path, layer, home) }));
  const disk = { expandGlob: globExpander(), follow: linkFollower() };
  const advice = `It is protected by ${layer.path}.`;
  const deadline = Date.now() + MOST_MILLISECONDS;
  const findings: Finding[] = [];
  for (const effect of changes) {
    const hits = new Set<(typeof entries)[number]>();
    for (const { path, isDeep } of pathsOf(effect, disk)) {
      if (Date.now() > deadline) return [...findings, TOO_SLOW];
      for (const entry of entries)
        if (entry.patterns.some((pattern) => reaches(path, isDeep, pattern))) hits.add(entry);
    }
    for (const { path, verdict = "ask", reason: detail } of hits) {
      const reason = `${VERBS[effect.kind]} the protected path ${path}.`;
      findings.push({
        rule: "policy.protected",
        verdict,
        reason,
        detail,
        advice,
        invocation: effect.invocation,
        effect,
      });
    }
  }
  return findings;
}
