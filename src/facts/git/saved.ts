import { foldersUpFrom } from "../../base/paths.ts";
import type { FileState } from "../../programs/git/steps.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { entriesOfTarget } from "../expand.ts";
import type { Inquiry } from "../inquiry.ts";
import { type EarlierStep, stepsBefore } from "./earlier-steps.ts";
import type { UnsavedFiles } from "./files.ts";
import { pathsOf } from "./pathspecs.ts";
import { isStoredIn } from "./repositories.ts";
import { currentBranch, type Repository } from "./repository.ts";

// Follows each unsaved file through the earlier git commands on a line.

/** Whether the line deletes the repository's own store, and with it all that was committed or stashed there. */
const isDeleted = (repository: Repository, { analysis: { effects }, probe }: Inquiry): boolean =>
  effects.some(
    (each) => each.kind === "delete" && each.recursive && isStoredIn(probe, repository, entriesOfTarget(probe, each)),
  );

type Place = FileState | "committed" | "stashed" | "pushed";

interface SavingProgress {
  readonly path: string;
  readonly was: FileState;
  is: Place;
}

const STATES: readonly FileState[] = ["staged", "edited", "untracked", "ignored"];
const KEPT_AS = { stage: "staged", commit: "committed", stash: "stashed" } as const;

/** Where a step puts each file. */
function moveBy({ step, site, isSure }: EarlierStep): (file: SavingProgress) => Place {
  const { probe, repository } = site;
  if (step.does === "unstage") return ({ is, was }) => (is === "staged" ? was : is);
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

function follow(files: UnsavedFiles, steps: readonly EarlierStep[]): SavingProgress[] {
  const overlooked = new Set(files.overlooked);
  const all = STATES.flatMap((was) => files[was].map((path): SavingProgress => ({ path, was, is: was })));
  for (const move of steps.map(moveBy)) {
    for (const file of all) if (!overlooked.has(file.path)) file.is = move(file);
  }
  return all;
}

/** The files that the steps leave in a stash. */
export const stashedBy = (steps: readonly EarlierStep[], files: UnsavedFiles): string[] => [
  ...new Set(follow(files, steps).flatMap(({ is, path }) => (is === "stashed" ? path : []))),
];

/** The files that are in no lasting commit or stash by the time that a command runs. */
export function stillUnsaved(
  files: UnsavedFiles,
  repository: Repository,
  invocation: Invocation,
  inquiry: Inquiry,
): UnsavedFiles {
  const steps = stepsBefore(repository, invocation, inquiry);
  if (steps.length === 0) return files;
  const safe: Place[] = isDeleted(repository, inquiry) ? ["pushed"] : ["pushed", "committed", "stashed"];
  const unsaved = follow(files, steps).filter(({ is }) => !safe.includes(is));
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
