import type { Effect, Target } from "../effects/effect.ts";
import type { Analysis } from "../engine/analysis.ts";
import type { Finding } from "../engine/finding.ts";
import { type ExpandGlob, globExpander } from "./expand-glob.ts";
import { expandHome, followLinks, linkFollower } from "./paths.ts";
import type { Layer } from "./policy.ts";
import { globMatches, isUnder, matchesName, namesOf } from "./wildcard.ts";

const VERBS = { delete: "Deletes", write: "Changes", move: "Moves", permissions: "Changes" };
type Change = Extract<Effect, { kind: keyof typeof VERBS }>;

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

/** Gives a test of whether a change reaches what a pattern names, from inside or by a folder around it. */
function reach(change: Change, disk: Disk): (pattern: string) => boolean {
  const paths = spellings(change.target, change.kind === "write" || change.kind === "permissions", disk);
  const destinations = change.kind === "move" ? spellings(change.destination, true, disk) : [];
  return (pattern) =>
    [...paths, ...destinations].some((path) =>
      isUnder(pattern, path, pattern.includes("**") ? matchesName : overlap),
    ) ||
    (isRecursive(change) && paths.some((path) => holds(path, pattern)));
}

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
  return changes.flatMap((effect) => {
    const reaches = reach(effect, disk);
    const hits = entries.filter(({ patterns }) => patterns.some(reaches));
    const entry = hits.find(({ verdict }) => verdict === "block") ?? hits[0];
    if (!entry) return [];
    return {
      rule: "policy.protected",
      verdict: entry.verdict ?? "ask",
      reason: `${VERBS[effect.kind]} the protected path ${entry.path}.`,
      detail: entry.reason,
      advice: `It is protected by ${layer.path}.`,
      invocation: effect.invocation,
      effect,
    };
  });
}
