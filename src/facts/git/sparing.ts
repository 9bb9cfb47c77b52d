import { from, isAtOrInside, normalise } from "../../base/paths.ts";
import { effectsOf } from "../../model/analysis.ts";
import type { Discard, Effect } from "../../model/effect.ts";
import type { Work } from "../../model/work.ts";
import { folderOf, hasOtherSettings } from "../../programs/git/commands.ts";
import { clonedInto } from "../../programs/git/remotes.ts";
import { type Step, stepOf } from "../../programs/git/steps.ts";
import { subcommand } from "../../programs/git/table.ts";
import { readCall } from "../../syntax/command.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { outcomeBefore } from "../../syntax/shell/order.ts";
import { changersBefore, isFarDown } from "../earlier.ts";
import { type Inquiry, isLocal } from "../inquiry.ts";
import { hasSavedEdits } from "./earlier-steps.ts";
import { type Site, siteOf } from "./site.ts";

// A look-up spares a command only if its answer still holds when that command runs.

const MAKE_NO_WORK: readonly Step["does"][] = ["switch", "fetch", "push", "hold", "tidy"];

/** Whether an earlier step leaves the look-up of some work true. */
function isAllowedFor({ does }: Step, { of }: Work, site: Site): boolean {
  if (of === "tags") return does === "fetch" || does === "push";
  if (MAKE_NO_WORK.includes(does)) return true;
  if (of === "edits") return does !== "merge" && does !== "apply" && hasSavedEdits(site);
  if (of === "stashes") return does === "apply";
  if (of === "branches") return does === "stash" || does === "merge";
  return of === "untracked" && does === "stash";
}

const isOwnToGit = (effect: Effect) =>
  effect.kind === "discard" || effect.kind === "tracked" || ("target" in effect && effect.target.zone === "sink");

/** A git command with no redirect into a file. */
const isOnlyGit = (invocation: Invocation, { analysis }: Inquiry) =>
  invocation.program === "git" && effectsOf(invocation, analysis).every(isOwnToGit);

/** The discards that come earlier on the line, and have been spared. */
type Spared = ReadonlyMap<Invocation, Discard>;

/** One stash or tag may go on a line. Behind a reset, the current branch no longer holds the commits that it has now. */
const countsOnce = (work: Work) =>
  work.of === "stashes" || work.of === "tags" || (work.of === "branches" && work.names.length === 0);

function leavesAnswer(command: Invocation, work: Work, site: Site, spared: Spared): boolean {
  const [ours, theirs] = [site.repository, siteOf(command, site)?.repository];
  if (!theirs || !isOnlyGit(command, site)) return false;
  const isNested = isAtOrInside(theirs.root, ours.root) || isAtOrInside(ours.root, theirs.root);
  if (theirs.commonFolder !== ours.commonFolder) return !isNested;
  if (theirs.root !== ours.root) return false;
  const step = stepOf(command);
  if (step) return isAllowedFor(step, work, site);
  const done = spared.get(command)?.works;
  return done !== undefined && !done.some((each) => each.of === work.of && countsOnce(each));
}

const isPlainlyLocal = ({ invocation }: Discard, { analysis }: Inquiry) =>
  analysis.runs === "here" &&
  !analysis.limit &&
  isLocal(invocation) &&
  !hasOtherSettings(invocation) &&
  !isFarDown(invocation, analysis);

/** Nothing that is done here first can make a remote lose more. */
export const answerHolds = (discard: Discard, site: Site, spared: Spared): boolean =>
  isPlainlyLocal(discard, site) &&
  changersBefore(discard.invocation, site.analysis).every((command) =>
    discard.works.every((work) => work.of === "remote" || leavesAnswer(command, work, site, spared)),
  );

/** The line itself has cloned the repository, and nothing but git has touched it since. */
export function isInFreshClone(discard: Discard, inquiry: Inquiry): boolean {
  const { invocation, works } = discard;
  const folder = folderOf(invocation);
  const reachesOut = works.some(({ of }) => of === "checkout" || of === "remote");
  if (!folder || reachesOut || !isPlainlyLocal(discard, inquiry)) return false;
  const makesFolder = (command: Invocation) => {
    const clone = readCall(subcommand("clone"), command);
    const made = clone && command.cwd && normalise(from(command.cwd, clonedInto(clone)));
    return made && isAtOrInside(normalise(folder), made) && outcomeBefore(command, invocation) === "succeeded";
  };
  const changers = changersBefore(invocation, inquiry.analysis);
  const clone = changers.findIndex(makesFolder);
  return clone >= 0 && changers.slice(clone).every((command) => isOnlyGit(command, inquiry));
}
