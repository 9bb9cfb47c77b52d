import type { Delete, Effect, Permissions } from "../effects/effect.ts";
import type { Analysis } from "../engine/analysis.ts";
import type { Finding } from "../engine/finding.ts";
import type { Invocation } from "../shell/invocation.ts";
import type { Probe } from "./probe.ts";

// This file is loaded for every line. It only decides which look-ups a line needs, and loads those.

/** One line, and the means to look things up for it. */
export interface Inquiry {
  readonly analysis: Analysis;
  readonly probe: Probe;
  /** The rules, for what a look-up uncovers. */
  readonly risks: (analysis: Analysis) => readonly Finding[];
}

/** Gives back every finding, none of them lowered, and any new ones. */
export type LookUp = (
  findings: readonly Finding[],
  inquiry: Inquiry,
) => readonly Finding[] | Promise<readonly Finding[]>;

export const isLocal = (invocation: Invocation | undefined): invocation is Invocation =>
  invocation?.machine === "local";

const hasKnownPath = ({ invocation, target }: Delete | Permissions) =>
  isLocal(invocation) && target.word.kind !== "unknown" && target.path !== undefined;

/** It takes a folder with all that is in it, or every file in one, at a path that the line shows. */
export const deletesFolder = (effect: Effect): effect is Delete =>
  effect.kind === "delete" &&
  (effect.extent === "named" || effect.extent === "matches-all") &&
  (effect.recursive || effect.target.contents) &&
  hasKnownPath(effect);

export const changesFolder = (effect: Effect): effect is Permissions =>
  effect.kind === "permissions" && effect.recursive && hasKnownPath(effect);

const mayRunScript = ({ program, name }: Invocation) =>
  /^(?:npm|pnpm|yarn|bun|node|(?:ba|da|a|z|k)?sh|source|\.)$/.test(program) || name?.text.includes("/");

/** A git command that the rules let pass, but that may lose edits or commits in this repository. */
function mayLoseWork({ program, args }: Invocation): boolean {
  if (program !== "git") return false;
  const has = (pattern: RegExp) => args.some(({ text }) => pattern.test(text));
  if (has(/^(?:checkout|update-ref)$/)) return true;
  return has(/^(?:branch|switch|worktree|fetch|pull|apply)$/) && has(/^(?:-[a-z]?[fBCMR]|--force|--reverse|\+)/);
}

const namesDevice = ({ invocation, effect }: Finding) =>
  effect
    ? effect.kind === "write" && effect.target.zone === "disk"
    : invocation?.args.some(({ text }) => text.startsWith("/dev/"));

/** Deletion comes last, as counting files takes whatever time is left. */
function lookUpsFor({ invocations, effects }: Analysis, findings: readonly Finding[], readsScripts: boolean) {
  const local = invocations.filter(isLocal);
  return [
    findings.some(namesDevice) && import("./disks.ts"),
    (findings.some(({ rule }) => rule.startsWith("git.")) || local.some(mayLoseWork)) && import("./git/discards.ts"),
    readsScripts && local.some(mayRunScript) && import("./scripts/judge.ts"),
    effects.some(changesFolder) && import("./permissions.ts"),
    effects.some(deletesFolder) && import("./deletion/deletion.ts"),
  ].filter((lookUp) => lookUp !== false);
}

/** Sharpens and raises a line's findings with what the disk and the repository show. */
export async function addFacts(
  analysis: Analysis,
  findings: readonly Finding[],
  risks: Inquiry["risks"],
  openProbe: () => Promise<Probe>,
  readsScripts = true,
): Promise<readonly Finding[]> {
  const needed = lookUpsFor(analysis, findings, readsScripts);
  if (needed.length === 0) return findings;
  const lookUps = await Promise.all(needed);
  const inquiry = { analysis, risks, probe: await openProbe() };
  let known = findings;
  for (const { lookUp } of lookUps) {
    try {
      known = await lookUp(known, inquiry);
    } catch {
      // A failure here must not become the handler's, which would allow a line that the rules flagged.
    }
  }
  return known;
}
