import { from, isAtOrInside, normalise } from "../../base/paths.ts";
import type { Discard, Effect } from "../../model/effect.ts";
import type { Work } from "../../model/work.ts";
import { folderOf, hasOtherSettings, subcommand } from "../../programs/git/commands.ts";
import { clonedInto } from "../../programs/git/effects.ts";
import { type Step, stepsOf } from "../../programs/git/steps.ts";
import { readCall } from "../../syntax/command.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { outcomeBefore } from "../../syntax/shell/order.ts";
import { changersBefore } from "../earlier.ts";
import { type Inquiry, isLocal } from "../inquiry.ts";
import { type Site, siteOf } from "./site.ts";

// A look-up that found nothing spares a command only if its answer still holds when that command runs.

/** What is known of the discards that come earlier on the line. */
export interface Earlier {
  /** A rule flagged them, and they are shown to lose nothing. */
  readonly spared: ReadonlySet<Invocation>;
  /** They lose something, or may. */
  readonly losing: ReadonlySet<Invocation>;
}

const USUAL: readonly Step["does"][] = ["unstage", "switch", "name", "push", "tidy"];

/** For each kind of work, the earlier steps that its look-up allows for. */
const ALLOWED_FOR: Record<Work["of"], readonly Step["does"][]> = {
  edits: [...USUAL, "stash", "stage", "commit", "fetch"],
  untracked: [...USUAL, "stash", "stage", "fetch"],
  checkout: [...USUAL, "fetch"],
  branches: [...USUAL, "stash", "stage", "fetch", "merge", "commit"],
  stashes: [...USUAL, "stage", "fetch", "apply"],
  tags: [],
  remote: [],
};

const isOwnToGit = (effect: Effect) =>
  effect.kind === "discard" || effect.kind === "tracked" || ("target" in effect && effect.target.zone === "sink");

/** A git command with no redirect into a file. */
const isOnlyGit = (invocation: Invocation, { analysis }: Inquiry) =>
  invocation.program === "git" && analysis.effects.every((each) => each.invocation !== invocation || isOwnToGit(each));

const movesRefs = (invocation: Invocation, { analysis }: Inquiry) =>
  analysis.effects.some(
    (each) =>
      each.invocation === invocation && each.kind === "discard" && each.works.some(({ of }) => of === "branches"),
  );

function leavesAnswer(command: Invocation, work: Work, site: Site, { spared, losing }: Earlier): boolean {
  const [ours, theirs] = [site.repository, siteOf(command, site)?.repository];
  if (!theirs || !isOnlyGit(command, site)) return false;
  const isNested = isAtOrInside(theirs.root, ours.root) || isAtOrInside(ours.root, theirs.root);
  if (theirs.commonFolder !== ours.commonFolder) return !isNested;
  if (losing.has(command)) return false;
  if (spared.has(command) && (work.of !== "branches" || !movesRefs(command, site))) return true;
  const steps = theirs.root === ours.root ? stepsOf(command) : [];
  // Behind `;` a stash or a new branch has probably been made, which is too little to go on here.
  const hasWorked = ({ does }: Step) =>
    (does !== "stash" && does !== "name") || outcomeBefore(command, site.invocation) === "succeeded";
  return steps.length > 0 && steps.every((step) => ALLOWED_FOR[work.of].includes(step.does) && hasWorked(step));
}

const isPlainlyLocal = ({ invocation, works }: Discard, { analysis }: Inquiry) =>
  analysis.runs === "here" &&
  !analysis.limit &&
  isLocal(invocation) &&
  !hasOtherSettings(invocation) &&
  works.every(({ of }) => of !== "remote");

export const answerHolds = (discard: Discard, site: Site, earlier: Earlier): boolean =>
  isPlainlyLocal(discard, site) &&
  changersBefore(discard.invocation, site.analysis).every((command) =>
    discard.works.every((work) => leavesAnswer(command, work, site, earlier)),
  );

/** The line itself has cloned the repository, and nothing but git has touched it since. */
export function isInFreshClone(discard: Discard, inquiry: Inquiry): boolean {
  const { invocation, works } = discard;
  const folder = folderOf(invocation);
  if (!folder || !isPlainlyLocal(discard, inquiry) || works.some(({ of }) => of === "checkout")) return false;
  const makesFolder = (command: Invocation) => {
    const clone = readCall(subcommand("clone"), command);
    const made = clone && command.cwd && normalise(from(command.cwd, clonedInto(clone)));
    return made && isAtOrInside(normalise(folder), made) && outcomeBefore(command, invocation) === "succeeded";
  };
  const changers = changersBefore(invocation, inquiry.analysis);
  const clone = changers.findIndex(makesFolder);
  return clone >= 0 && changers.slice(clone).every((command) => isOnlyGit(command, inquiry));
}
