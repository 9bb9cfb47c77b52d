import { from, normalise } from "../../base/paths.ts";
import type { Checkout, Untracked } from "../../model/work.ts";
import { HEAD } from "../../programs/git/checkout.ts";
import { workDiscardedBy } from "../../programs/git/discards.ts";
import { commandsBefore } from "../earlier.ts";
import { findOnlyCopies } from "../files/only-copies.ts";
import { resolve } from "./commits.ts";
import { findTracked, stagedAgainst } from "./compare.ts";
import { follows, refsBefore, revisionOf, stepsBefore } from "./earlier-steps.ts";
import { findUnsavedFiles, noFiles } from "./files.ts";
import { lostWithHead } from "./lost-commits.ts";
import { linesOf } from "./output.ts";
import { expanded } from "./pathspecs.ts";
import { repositoryAt } from "./repository.ts";
import { stillUnsaved } from "./saved.ts";
import type { Site } from "./site.ts";
import { areShown, lossOfFiles, NOTHING, notShown, type Stake } from "./stake.ts";

/** Of some files and folders that git does not track, those that cannot be made again. */
function stakeInUntracked(site: Site, verb: string, untracked: string[], ignored: string[]): Stake {
  const { probe, repository } = site;
  const taken = [...untracked, ...ignored];
  if (taken.length === 0) return NOTHING;
  const { found, unknown } = findOnlyCopies(probe, { untracked, ignored }, repository.root);
  const names = [...found.secrets, ...found.others];
  const losses = lossOfFiles(site, verb, "untracked file", names, unknown !== undefined);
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
  const steps = stepsBefore(repository, invocation, site).map(({ step }) => step);
  const works = commandsBefore(invocation, analysis).flatMap(workDiscardedBy);
  const sources = [
    ...steps.filter((step) => step.does === "switch").map(({ to }) => to),
    ...steps.filter(({ does }) => does === "stash").map(() => HEAD),
    ...works.flatMap((work) => (work.of === "edits" ? [work.source ?? HEAD] : [])),
  ];
  if (sources.length === 0) return false;
  const head = follows(site, "switch") ? refsBefore(repository, invocation, site).head : "HEAD";
  const trees = sources.map((source) => source && revisionOf(source, head));
  const { edited } = findUnsavedFiles(probe, repository, findTracked(probe, cwd, IGNORE_FILES)).found;
  const differs = (tree: string | undefined) =>
    !tree || !resolve(probe, cwd, tree) || stagedAgainst(probe, cwd, tree, "AMD", IGNORE_FILES).length > 0;
  return edited.length > 0 || trees.some(differs);
}

const WOULD_REMOVE = "Would remove ";

/** The files that `git clean` deletes, by its own dry run. */
export function lostUntracked(site: Site, { options, pathspecs }: Untracked): Stake {
  const { probe, cwd, repository, invocation } = site;
  if (!areShown([...options, ...pathspecs])) return notShown(site);
  const paths = expanded(site, pathspecs);
  const dryRun = (given: readonly string[]) =>
    linesOf(probe.git(cwd, ["clean", "--dry-run", ...given, "--", ...paths]))
      .filter((line) => line.startsWith(WOULD_REMOVE))
      .map((line) => normalise(from(cwd, unquoted(line.slice(WOULD_REMOVE.length)))));
  const typed = options.map(({ text }) => text);
  const mayTakeMore = !typed.includes("-x") && mayIgnoreLess(site);
  const given = mayTakeMore ? [...typed.filter((option) => option !== "-X"), "-x"] : typed;
  const all = dryRun(given);
  const takesIgnored = all.length > 0 && (given.includes("-x") || given.includes("-X"));
  const ignored = new Set(takesIgnored ? dryRun(given.map((option) => (option === "-x" ? "-X" : option))) : []);
  // A new file that is unstaged is untracked again.
  const added = follows(site, "unstage", "uncommit") ? stagedAgainst(probe, cwd, "HEAD", "A", paths) : [];
  const untracked = [...all.filter((path) => !ignored.has(path)), ...added.map((name) => from(repository.root, name))];
  const files = { ...noFiles(), untracked, ignored: all.filter((path) => ignored.has(path)) };
  const left = stillUnsaved(files, repository, invocation, site);
  return stakeInUntracked(site, mayTakeMore ? "May delete" : "Deletes", left.untracked, left.ignored);
}

export function lostWithCheckout(site: Site, { folder, onlyIgnored }: Checkout): Stake {
  const { probe, cwd, invocation } = site;
  const root = folder.kind === "literal" && probe.realPath(from(cwd, folder.text));
  const repository = root && repositoryAt(probe, root);
  // Git also finds a worktree by the end of its path.
  if (!repository) return notShown(site);
  const { found, unknown } = findUnsavedFiles(probe, repository, [repository.root]);
  const { edited, staged, untracked, ignored } = stillUnsaved(found, repository, invocation, site);
  const edits = [...new Set([...edited, ...staged])].sort();
  if (onlyIgnored && edits.length + untracked.length > 0) return NOTHING;
  const others = stakeInUntracked({ ...site, repository }, "Deletes", untracked, ignored);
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
