import { from, normalise } from "../../base/paths.ts";
import type { Checkout, Untracked } from "../../model/work.ts";
import { workDiscardedBy } from "../../programs/git/discards.ts";
import type { Word } from "../../syntax/shell/word.ts";
import { commandsBefore } from "../earlier.ts";
import { findOnlyCopies } from "../files/only-copies.ts";
import { resolve } from "./commits.ts";
import { findTracked, stagedAgainst } from "./compare.ts";
import { hasSavedEdits, stepsBefore } from "./earlier-steps.ts";
import { findUnsavedFiles } from "./files.ts";
import { lostWithHead } from "./lost-commits.ts";
import { linesOf } from "./output.ts";
import { expanded } from "./pathspecs.ts";
import { repositoryAt } from "./repository.ts";
import type { Site } from "./site.ts";
import { areShown, isPlain, lossOfFiles, NOTHING, notShown, type Stake } from "./stake.ts";

/** Of some files and folders that git does not track, those that cannot be made again. */
function stakeInUntracked(site: Site, untracked: string[], ignored: string[]): Stake {
  const { probe, repository } = site;
  const taken = [...untracked, ...ignored];
  if (taken.length === 0) return NOTHING;
  const { found, unknown } = findOnlyCopies(probe, { untracked, ignored }, repository.root);
  const names = [...found.secrets, ...found.others];
  const losses = lossOfFiles(site, "Deletes", "untracked file", names, unknown !== undefined);
  const files = { paths: taken, except: found.remade, change: "deleted" as const };
  return {
    losses,
    taken,
    files: names.length > 0 || unknown ? files : undefined,
    hasSecrets: found.secrets.length > 0,
  };
}

/** Git quotes a name that has odd characters as C does, which is nearly as JSON does. */
function unquoted(name: string): string {
  if (!name.startsWith('"')) return name;
  const asJson = (sequence: string, code: string) => {
    const value = { a: 7, v: 11 }[code] ?? Number.parseInt(code, 8);
    return Number.isNaN(value) ? sequence : `\\u${value.toString(16).padStart(4, "0")}`;
  };
  return JSON.parse(name.replace(/\\([0-7]{3}|.)/g, asJson));
}

const IGNORE_FILES = [":(top,glob)**/.gitignore"];

/** An earlier command may put another `.gitignore` in place, and so expose what is ignored now. */
function mayIgnoreLess(site: Site): boolean {
  const { probe, cwd, repository, invocation, analysis } = site;
  const steps = stepsBefore(site);
  if (steps.length === 0) return false;
  const works = commandsBefore(invocation, analysis).flatMap(workDiscardedBy);
  const sources = [
    ...steps.flatMap((step) => (step.does === "switch" ? [step.branch] : [])),
    ...works.flatMap((work) => (work.of === "edits" && work.source) || []),
  ];
  const differs = (source: Word | undefined) =>
    !source ||
    !isPlain(source) ||
    !resolve(probe, cwd, source.text) ||
    stagedAgainst(probe, cwd, source.text, "AMD", IGNORE_FILES).length > 0;
  const { edited, staged } = findUnsavedFiles(probe, repository, findTracked(probe, cwd, IGNORE_FILES)).found;
  return edited.length + staged.length > 0 || sources.some(differs);
}

const WOULD_REMOVE = "Would remove ";

/** The files that `git clean` deletes, by its own dry run. */
export function lostUntracked(site: Site, { options, pathspecs }: Untracked): Stake {
  const { probe, cwd } = site;
  if (!areShown([...options, ...pathspecs])) return notShown(site);
  const paths = expanded(site, pathspecs);
  const dryRun = (given: readonly string[]) =>
    linesOf(probe.git(cwd, ["clean", "--dry-run", ...given, "--", ...paths]))
      .filter((line) => line.startsWith(WOULD_REMOVE))
      .map((line) => normalise(from(cwd, unquoted(line.slice(WOULD_REMOVE.length)))));
  const given = options.map(({ text }) => text);
  if (!given.includes("-x") && mayIgnoreLess(site))
    probe.giveUp({ why: "an earlier command may change what is ignored" });
  const all = dryRun(given);
  const takesIgnored = all.length > 0 && (given.includes("-x") || given.includes("-X"));
  const ignored = new Set(takesIgnored ? dryRun(given.map((option) => (option === "-x" ? "-X" : option))) : []);
  const areStashed =
    hasSavedEdits(site) &&
    stepsBefore(site).some((step) => step.does === "stash" && step.takesUntracked && step.hasWorked);
  // Git stashes nothing of a repository inside another.
  const isUnsaved = (path: string) => !areStashed || probe.stat(`${path}/.git`) !== undefined;
  const untracked = all.filter((path) => !ignored.has(path) && isUnsaved(path));
  return stakeInUntracked(
    site,
    untracked,
    all.filter((path) => ignored.has(path)),
  );
}

export function lostWithCheckout(site: Site, { folder, onlyIgnored }: Checkout): Stake {
  const { probe, cwd } = site;
  const root = folder.kind === "literal" && probe.realPath(from(cwd, folder.text));
  const repository = root && repositoryAt(probe, root);
  // Git also finds a worktree by the end of its path.
  if (!repository) return notShown(site);
  const { found, unknown } = findUnsavedFiles(probe, repository, [repository.root]);
  const { edited, staged, untracked, ignored } = found;
  const edits = [...new Set([...edited, ...staged])].sort();
  if (onlyIgnored && edits.length + untracked.length > 0) return NOTHING;
  const others = stakeInUntracked({ ...site, repository }, untracked, ignored);
  const commits = lostWithHead(site, repository);
  const losses = [
    ...lossOfFiles(site, "Discards your edits to", "file", edits, unknown !== undefined),
    ...others.losses,
    ...commits.losses,
  ];
  const paths = [...edits, ...(others.files?.paths ?? [])];
  const files = paths.length > 0 ? { ...others.files, paths, change: "deleted" as const } : undefined;
  return { ...others, ...commits, losses, files, taken: [repository.root] };
}
