import { foldersUpFrom } from "../../base/paths.ts";
import { type FileState, type Step, stepsOf } from "../../programs/git/steps.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { outcomeBefore } from "../../syntax/shell/order.ts";
import type { Word } from "../../syntax/shell/word.ts";
import { commandsBefore } from "../earlier.ts";
import { entriesOf } from "../expand.ts";
import type { Inquiry } from "../inquiry.ts";
import type { UnsavedFiles } from "./files.ts";
import { pathsOf } from "./pathspecs.ts";
import { isStoredIn } from "./repositories.ts";
import { currentBranch, isInterrupted, type Repository } from "./repository.ts";
import { type Site, siteOf } from "./site.ts";
import { isPlain } from "./stake.ts";

// What the earlier git commands on a line do for the work that a later command would take.

interface EarlierStep {
  readonly step: Step;
  readonly site: Site;
  /** The later command runs only once this has worked. */
  readonly isSure: boolean;
}

/** A hook, a remote or a conflict often makes these fail, so behind `;` they prove nothing. */
const MAY_FAIL: readonly Step["does"][] = ["commit", "push", "merge"];

function stepsBefore(repository: Repository, invocation: Invocation, inquiry: Inquiry): EarlierStep[] {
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

/** Whether the line deletes the repository's own store, and with it all that was committed or stashed there. */
const isDeleted = (repository: Repository, { analysis: { effects }, probe }: Inquiry): boolean =>
  effects.some(
    (each) => each.kind === "delete" && each.recursive && isStoredIn(probe, repository, entriesOf(probe, each)),
  );

/** The commits as the earlier commands leave them, in terms of the refs that exist now. */
export interface EarlierRefs {
  /** What HEAD stands for. Undefined if that cannot be told. */
  readonly head: string | undefined;
  /** Revisions that have been sent to a remote. */
  readonly pushed: readonly string[];
  /** Those, and the revisions that have been merged or given another name. */
  readonly held: readonly string[];
}

function refsAfter(steps: readonly EarlierStep[]): EarlierRefs {
  let head: string | undefined = "HEAD";
  let hasMoved = false;
  const [pushed, held]: [string[], string[]] = [[], []];
  const revisionOf = (word: Word) =>
    word.text === "HEAD" ? head : isPlain(word) || ["--branches", "--tags"].includes(word.text) ? word.text : undefined;
  for (const { step, isSure } of steps) {
    if (step.does === "switch") head = isSure && step.to ? revisionOf(step.to) : undefined;
    hasMoved ||= ["commit", "merge", "uncommit"].includes(step.does);
    const revisions = isSure && "revisions" in step ? step.revisions.flatMap((word) => revisionOf(word) ?? []) : [];
    held.push(...revisions);
    if (step.does === "push") pushed.push(...revisions);
  }
  return { head: hasMoved ? undefined : head, pushed, held };
}

export const refsBefore = (repository: Repository, invocation: Invocation, inquiry: Inquiry): EarlierRefs =>
  refsAfter(stepsBefore(repository, invocation, inquiry));

type Place = FileState | "committed" | "stashed" | "pushed";

interface Progress {
  readonly path: string;
  readonly was: FileState;
  is: Place;
}

const STATES: readonly FileState[] = ["staged", "edited", "untracked", "ignored"];
const KEPT_AS = { stage: "staged", commit: "committed", stash: "stashed" } as const;

/** Where a step puts each file. */
function moveBy({ step, site, isSure }: EarlierStep): (file: Progress) => Place {
  const { probe, repository } = site;
  if (step.does === "unstash") return ({ is, was }) => (is === "stashed" ? was : is);
  if (step.does === "uncommit") return ({ is, was }) => (is === "committed" || is === "staged" ? was : is);
  if (step.does === "push" && isSure) {
    const ownNames = ["HEAD", "--branches", currentBranch(probe, repository)];
    const takesHead = step.revisions.some(({ text }) => ownNames.includes(text));
    return ({ is }) => (is === "committed" && takesHead ? "pushed" : is);
  }
  if (!("takes" in step) || !isSure || step.pathspecs.some(({ kind }) => kind === "unknown")) return ({ is }) => is;
  const paths = new Set(pathsOf(site, step.pathspecs));
  // Git saves nothing of a repository inside another.
  const isNamed = (path: string) =>
    [...foldersUpFrom(path)].some((each) => paths.has(each)) && !probe.stat(`${path}/.git`);
  return ({ path, is }) => (step.takes.some((state) => state === is) && isNamed(path) ? KEPT_AS[step.does] : is);
}

/** The files that are in no lasting commit or stash by the time that a command runs. */
export function stillUnsaved(
  files: UnsavedFiles,
  repository: Repository,
  invocation: Invocation,
  inquiry: Inquiry,
): UnsavedFiles {
  const steps = stepsBefore(repository, invocation, inquiry);
  if (steps.length === 0) return files;
  const overlooked = new Set(files.overlooked);
  const all = STATES.flatMap((was) => files[was].map((path): Progress => ({ path, was, is: was })));
  for (const move of steps.map(moveBy)) {
    for (const file of all) if (!overlooked.has(file.path)) file.is = move(file);
  }
  const safe: Place[] = isDeleted(repository, inquiry) ? ["pushed"] : ["pushed", "committed", "stashed"];
  const unsaved = all.filter(({ is }) => !safe.includes(is));
  const left = (state: FileState) => [
    ...new Set(unsaved.filter(({ is, was }) => (is === "staged" ? is : was) === state).map(({ path }) => path)),
  ];
  return {
    ...files,
    staged: left("staged"),
    edited: left("edited"),
    untracked: left("untracked"),
    ignored: left("ignored"),
  };
}
