import { type Step, stepsOf } from "../../programs/git/steps.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { outcomeBefore } from "../../syntax/shell/order.ts";
import type { Word } from "../../syntax/shell/word.ts";
import { commandsBefore } from "../earlier.ts";
import type { Inquiry } from "../inquiry.ts";
import { isCommit } from "./commits.ts";
import { isInterrupted, type Repository } from "./repository.ts";
import { type Site, siteOf } from "./site.ts";
import { isPlain } from "./stake.ts";

// What the earlier git commands on a line have done to a repository by the time that a later command runs.

export interface EarlierStep {
  readonly step: Step;
  readonly site: Site;
  /** The later command runs only once this has worked. */
  readonly isSure: boolean;
}

/** A hook, a remote, an edit or a conflict often makes these fail, so behind `;` they prove nothing. */
const MAY_FAIL: readonly Step["does"][] = ["commit", "push", "merge", "switch", "apply"];

export function stepsBefore(repository: Repository, invocation: Invocation, inquiry: Inquiry): EarlierStep[] {
  return commandsBefore(invocation, inquiry.analysis).flatMap((earlier) => {
    const steps = stepsOf(earlier);
    const site = steps.length > 0 ? siteOf(earlier, inquiry) : undefined;
    if (site?.repository.root !== repository.root) return [];
    const outcome = outcomeBefore(earlier, invocation);
    const ranInPeace = outcome === "ran" && !isInterrupted(inquiry.probe, repository);
    const isSure = (step: Step) => outcome === "succeeded" || (ranInPeace && !MAY_FAIL.includes(step.does));
    return steps.map((step) => ({ step, site, isSure: isSure(step) }));
  });
}

/** Whether an earlier command may have taken one of these steps. */
export const follows = (site: Site, ...kinds: Step["does"][]): boolean =>
  stepsBefore(site.repository, site.invocation, site).some(({ step }) => kinds.includes(step.does));

/** A word as the revision that it names now, given what HEAD will stand for. Undefined if that cannot be told. */
export function revisionOf(word: Word, head: string | undefined): string | undefined {
  const text = word.text === "-" ? "@{-1}" : word.text;
  if (["--branches", "--tags"].includes(text)) return text;
  if (!isPlain({ ...word, text })) return undefined;
  const fromHead = /^(?:HEAD|@(?!\{)|(?=@\{))(.*)/.exec(text)?.[1];
  return fromHead === undefined || head === "HEAD" ? text : head && head + fromHead;
}

/** The commits as the earlier commands leave them, in terms of the refs that exist now. */
export interface EarlierRefs {
  /** What HEAD stands for. Undefined if that cannot be told. */
  readonly head: string | undefined;
  /** What it may have stood for on the way. */
  readonly visited: readonly string[];
  /** Revisions that have been sent to a remote. */
  readonly pushed: readonly string[];
  /** Those, and the revisions that have been merged or given another name. */
  readonly held: readonly string[];
  /** Branches and tags that may have been made, moved or deleted. */
  readonly changed: readonly string[];
  /** Some may have been whose names are not known. */
  readonly isUnclear: boolean;
}

export function refsBefore(repository: Repository, invocation: Invocation, inquiry: Inquiry): EarlierRefs {
  let head: string | undefined = "HEAD";
  let [hasMoved, isUnclear] = [false, false];
  const [pushed, held, changed]: [string[], string[], string[]] = [[], [], []];
  const visited = [head];
  for (const { step, isSure } of stepsBefore(repository, invocation, inquiry)) {
    const revisions =
      isSure && "revisions" in step ? step.revisions.flatMap((word) => revisionOf(word, head) ?? []) : [];
    held.push(...revisions);
    if (step.does === "push") pushed.push(...revisions);
    if (step.does === "name") changed.push(...step.names.map(({ text }) => text));
    if (step.does === "switch") {
      const to: string | undefined = step.to && revisionOf(step.to, head);
      if (to) visited.push(to);
      // `git checkout docs` also succeeds where that is a folder.
      head = isSure && to && isCommit(inquiry.probe, repository.root, to) ? to : undefined;
    }
    isUnclear ||= step.does === "name" ? !step.names.every(isPlain) : step.does === "switch" && hasMoved;
    hasMoved ||= ["commit", "merge", "uncommit"].includes(step.does);
  }
  return { head: hasMoved ? undefined : head, visited, pushed, held, changed, isUnclear };
}
