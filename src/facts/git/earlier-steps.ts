import { oncePer } from "../../base/memory.ts";
import { ALL_BRANCHES, type Step, stepOf } from "../../programs/git/steps.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { outcomeBefore } from "../../syntax/shell/order.ts";
import { changersBefore, isFarDown } from "../earlier.ts";
import type { Inquiry } from "../inquiry.ts";
import { currentBranch, isInterrupted, mayHaveRef, type Repository } from "./repository.ts";
import { type Site, siteOf } from "./site.ts";
import { isPlain } from "./stake.ts";

// A look-up sees a repository as it is before the line starts. These allow for the few things that people often do first.

/** One repository, as a command on the line will find it. */
type Scene = Inquiry & { readonly repository: Repository; readonly invocation: Invocation };

/** What an earlier git command does to the repository. One with no plain form is `other`. */
type EarlierStep = (Step | { readonly does: "other" }) & { readonly hasWorked: boolean };

const OTHER: EarlierStep = { does: "other", hasWorked: false };

export const stepsBefore = oncePer((scene: Scene): EarlierStep[] => {
  const { analysis, probe, invocation, repository } = scene;
  if (isFarDown(invocation, analysis)) return [OTHER];
  return changersBefore(invocation, analysis).flatMap((command): EarlierStep[] => {
    const site = siteOf(command, scene);
    if (site?.repository.root !== repository.root) return [];
    const step = stepOf(command);
    const isPartial = step?.does === "add-all" && site.cwd !== repository.root;
    if (!step || isPartial) return [OTHER];
    // Hooks, remotes and conflicts often make the others fail, so behind `;` they prove nothing.
    const seldomFails = ["stash", "hold"].includes(step.does) && !isInterrupted(probe, repository);
    const outcome = outcomeBefore(command, invocation);
    return [{ ...step, hasWorked: outcome === "succeeded" || (outcome === "ran" && seldomFails) }];
  });
});

export const follows = (scene: Scene, ...kinds: EarlierStep["does"][]): boolean =>
  stepsBefore(scene).some(({ does }) => kinds.includes(does));

/** Whether all edits have gone into a stash or a commit. A command with no plain form may take them out again. */
export function hasSavedEdits(scene: Scene): boolean {
  let [isStaged, isSaved] = [false, false];
  for (const { does, hasWorked } of stepsBefore(scene)) {
    if (does === "other") [isStaged, isSaved] = [false, false];
    if (!hasWorked) continue;
    if (does === "add-all") [isStaged, isSaved] = [true, false];
    if (does === "stash" || does === "commit-all" || (does === "commit" && isStaged)) isSaved = true;
  }
  return isSaved;
}

/** The branch that will be checked out, or `HEAD` if there is none. Undefined if the line does not show which. */
export function branchOf(site: Site): string | undefined {
  const { probe, repository } = site;
  const last = stepsBefore(site).findLast((step) => step.does === "switch");
  if (!last) return currentBranch(probe, repository) ?? "HEAD";
  const name = last.hasWorked && last.branch && isPlain(last.branch) ? last.branch.text : undefined;
  // `git checkout docs` also succeeds where that is a folder.
  return name && mayHaveRef(probe, repository, `refs/heads/${name}`) ? name : undefined;
}

/** The revisions that these kinds of step have given another holder, unless the line takes that one's name away again. */
export function heldBy(scene: Scene, kinds: readonly Step["does"][], changed: readonly string[] = []): string[] {
  const hasSwitched = follows(scene, "switch");
  return stepsBefore(scene).flatMap((step) => {
    if (!("revision" in step) || !step.revision || !step.hasWorked || !kinds.includes(step.does)) return [];
    const { revision, name } = step;
    if (revision === ALL_BRANCHES) return [revision.text];
    const isClear = isPlain(revision) && !(hasSwitched && isFromHead(revision.text));
    return isClear && !changed.includes(name?.text ?? "") ? [revision.text] : [];
  });
}

export const isFromHead = (revision: string): boolean => /^(?:HEAD|@)/.test(revision);
