import { from, normalise } from "../../base/paths.ts";
import type { Checkout, Edits, Untracked } from "../../model/work.ts";
import { diffedBy } from "../../programs/git/discards.ts";
import type { Word } from "../../syntax/shell/word.ts";
import { commandsBefore } from "../earlier.ts";
import { findOnlyCopies } from "../files/only-copies.ts";
import { amount, type Loss, lossOf, shownFrom } from "../loss.ts";
import { linesOf } from "./commits.ts";
import { findUnsavedFiles, inTheWay, recordsOf, settingOf } from "./files.ts";
import { expanded, isPattern, pathsOf } from "./pathspecs.ts";
import { repositoryAt } from "./repository.ts";
import { stillUnsaved } from "./saved.ts";
import type { Site } from "./site.ts";
import { isPlain, NOT_SHOWN, NOTHING, type Stake } from "./stake.ts";

const areShown = (words: readonly Word[]) => words.every(({ kind }) => kind !== "unknown");

function lossOfFiles(
  { probe, cwd }: Site,
  verb: string,
  noun: string,
  names: readonly string[],
  isPartial: boolean,
): Loss[] {
  const files = shownFrom(probe, cwd, { names, isPartial });
  return lossOf(files, `${verb} ${amount(files, noun)}`);
}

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

/** Git first tries a name as a commit, or as a remote's branch, and only then as a path. */
const isCommit = ({ probe, cwd }: Site, name: string): boolean =>
  probe.git(cwd, ["rev-parse", "--quiet", "--verify", `${name}^{commit}`]) !== undefined ||
  Boolean(probe.git(cwd, ["for-each-ref", `refs/remotes/*/${name}`]));

function applies(site: Site, { onlyIf, pathspecs }: Edits): boolean {
  if (!onlyIf) return true;
  const { name } = onlyIf;
  // This spares the everyday `git checkout main` from starting git.
  const namesNoFile = pathspecs.length === 1 && !isPattern(name) && !site.probe.stat(from(site.cwd, name));
  return onlyIf.isCommit ? isCommit(site, name) : !namesNoFile && !isCommit(site, name);
}

/** The untracked files that lie where a commit has files of its own. */
function replacedBy(site: Site, source: Word, pathspecs: readonly Word[]): string[] {
  const { probe, cwd, repository } = site;
  if (!isPlain(source)) return probe.giveUp(NOT_SHOWN) ?? [];
  const missing = ["diff-index", "--cached", "--name-only", "-z", "--no-renames", "--diff-filter=D", source.text];
  const names = recordsOf(probe.git(cwd, [...missing, "--", ...expanded(site, pathspecs)]));
  return [...new Set(names.flatMap((name) => inTheWay(probe, from(repository.root, name)) ?? []))];
}

export function lostEdits(site: Site, edits: Edits): Stake {
  const { probe, repository, invocation } = site;
  const given = edits.isReversed ? diffedBy(commandsBefore(invocation, site.analysis).at(-1)) : edits.pathspecs;
  if (!given || !applies(site, edits)) return NOTHING;
  // Pathspecs that the line does not show may name any file.
  const isShown = areShown(given);
  if (!isShown) probe.giveUp(NOT_SHOWN);
  const pathspecs = isShown ? given : [];
  const recurses = edits.submodules || (settingOf(probe, repository, "submodule.recurse") ?? "false") !== "false";
  const reach = { onlyTracked: true, skipsSubmodules: !recurses };
  const { found, unknown } = findUnsavedFiles(probe, repository, pathsOf(site, pathspecs), reach);
  const { edited, staged } = stillUnsaved(found, repository, invocation, site);
  const names = [...new Set([...(edits.unstaged ? edited : []), ...(edits.staged ? staged : [])])].sort();
  const replaced = edits.source ? replacedBy(site, edits.source, pathspecs) : [];
  const others = stillUnsaved({ ...found, untracked: replaced }, repository, invocation, site).untracked;
  const losses = [
    ...lossOfFiles(site, "Discards your edits to", "file", names, unknown !== undefined),
    ...lossOfFiles(site, "Overwrites", "untracked file", others, false),
  ];
  const taken = [...names, ...others];
  const files = taken.length > 0 ? { paths: taken, change: "overwritten" as const } : undefined;
  return isShown ? { losses, taken, files } : { losses: [], files };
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

const WOULD_REMOVE = "Would remove ";

/** The files that `git clean` deletes, by its own dry run. */
export function lostUntracked(site: Site, { options, pathspecs }: Untracked): Stake {
  const { probe, cwd, repository, invocation } = site;
  if (!areShown([...options, ...pathspecs])) return probe.giveUp(NOT_SHOWN) ?? NOTHING;
  const dryRun = (given: readonly string[]) =>
    linesOf(probe.git(cwd, ["clean", "--dry-run", ...given, "--", ...expanded(site, pathspecs)]))
      .filter((line) => line.startsWith(WOULD_REMOVE))
      .map((line) => normalise(from(cwd, unquoted(line.slice(WOULD_REMOVE.length)))));
  const given = options.map(({ text }) => text);
  const all = dryRun(given);
  const takesIgnored = given.includes("-x") || given.includes("-X");
  const ignored = takesIgnored ? dryRun(given.map((option) => (option === "-x" ? "-X" : option))) : [];
  const areIgnored = new Set(ignored);
  const untracked = all.filter((path) => !areIgnored.has(path));
  const left = stillUnsaved(
    { edited: [], staged: [], overlooked: [], untracked, ignored },
    repository,
    invocation,
    site,
  );
  return stakeInUntracked(site, "Deletes", left.untracked, left.ignored);
}

export function lostWithCheckout(site: Site, { folder, onlyIgnored }: Checkout): Stake {
  const { probe, cwd, invocation } = site;
  const root = folder.kind === "literal" && probe.realPath(from(cwd, folder.text));
  const repository = root && repositoryAt(probe, root);
  // Git also finds a worktree by the end of its path.
  if (!repository) return probe.giveUp(NOT_SHOWN) ?? NOTHING;
  const { found, unknown } = findUnsavedFiles(probe, repository, [repository.root]);
  const { edited, staged, untracked, ignored } = stillUnsaved(found, repository, invocation, site);
  const edits = [...new Set([...edited, ...staged])].sort();
  if (onlyIgnored && edits.length + untracked.length > 0) return NOTHING;
  const others = stakeInUntracked({ ...site, repository }, "Deletes", untracked, ignored);
  const losses = [
    ...lossOfFiles(site, "Discards your edits to", "file", edits, unknown !== undefined),
    ...others.losses,
  ];
  const paths = [...edits, ...(others.files?.paths ?? [])];
  const files = paths.length > 0 ? { ...others.files, paths, change: "deleted" as const } : undefined;
  return { ...others, losses, files, taken: [repository.root] };
}
