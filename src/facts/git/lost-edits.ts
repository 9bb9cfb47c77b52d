import { from } from "../../base/paths.ts";
import type { Edits } from "../../model/work.ts";
import { diffedBy } from "../../programs/git/discards.ts";
import type { Word } from "../../syntax/shell/word.ts";
import { commandsBefore } from "../earlier.ts";
import { isCommit, resolve } from "./commits.ts";
import { differingFrom, stagedAgainst } from "./compare.ts";
import { follows, hasSavedEdits, isFromHead } from "./earlier-steps.ts";
import { findUnsavedFiles, inTheWay, type UnsavedFiles, withEditsSaved } from "./files.ts";
import { expanded, isPattern, pathsOf } from "./pathspecs.ts";
import { automaticMerge, isInterrupted } from "./repository.ts";
import { settingOf } from "./settings.ts";
import type { Site } from "./site.ts";
import { areShown, isPlain, lossOfFiles, NOT_SHOWN, NOTHING, type Stake } from "./stake.ts";

const UNFETCHED = { why: "the fetch may bring files that replace untracked ones" };

function applies(site: Site, { onlyIf, pathspecs, givesUp }: Edits): boolean {
  const { probe, cwd, repository } = site;
  // Where refs are kept in a reftable, no file shows that a cherry-pick is under way.
  if (givesUp) return isInterrupted(probe, repository) || probe.stat(`${repository.gitFolder}/reftable`) !== undefined;
  if (!onlyIf) return true;
  const { name } = onlyIf;
  if (onlyIf.isCommit) return isCommit(probe, cwd, name);
  // This spares the everyday `git checkout main` from starting git.
  const mayNameFile = pathspecs.length > 1 || isPattern(name) || probe.stat(from(cwd, name)) !== undefined;
  return mayNameFile && !isCommit(probe, cwd, name);
}

/** The files that a commit has and the index lacks. */
function broughtBy(site: Site, source: Word, pathspecs: readonly Word[]): string[] {
  const { probe, cwd, repository } = site;
  const isClear = isPlain(source) && !(isFromHead(source.text) && follows(site, "switch"));
  // `git checkout -f topic` may make the branch from a remote's.
  const known = isClear && [source.text, `origin/${source.text}`].find((each) => resolve(probe, cwd, each));
  if (!known) return probe.giveUp(NOT_SHOWN) ?? [];
  return stagedAgainst(probe, cwd, known, "D", expanded(site, pathspecs)).map((name) => from(repository.root, name));
}

/** The untracked files that lie where a commit has files of its own. For HEAD, `git status` has told which those are. */
function replacedBy(site: Site, source: Word, pathspecs: readonly Word[], { removed }: UnsavedFiles): string[] {
  const isHead = source.text === "HEAD" && !pathspecs.some(({ text }) => isPattern(text));
  const brought = isHead ? removed : broughtBy(site, source, pathspecs);
  return [...new Set(brought.flatMap((path) => inTheWay(site.probe, path) ?? []))];
}

/** What git itself wrote for a merge that is under way comes back by merging again. */
function madeByHand({ probe, repository }: Site, names: string[], edited: readonly string[]): string[] {
  const { root } = repository;
  const merge = names.length > 0 && automaticMerge(probe, repository);
  if (!merge) return names;
  const staged = stagedAgainst(probe, root, merge, "AMT", []).map((name) => from(root, name));
  const differing = new Set([...staged, ...differingFrom(probe, repository, merge, edited)]);
  return names.filter((name) => differing.has(name));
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
  // A commit that has yet to be fetched may have a file in the place of any untracked one.
  const isUnfetched = edits.source !== undefined && edits.source.text !== "HEAD" && follows(site, "fetch");
  const paths = pathsOf(site, pathspecs);
  const reach = { onlyTracked: !isUnfetched, skipsSubmodules: !recurses };
  const { found, unknown } = findUnsavedFiles(probe, repository, paths, reach);
  const { edited, staged, untracked } = hasSavedEdits(site) ? withEditsSaved(found) : found;
  if (isUnfetched && untracked.length > 0) probe.giveUp(UNFETCHED);
  // An earlier command, such as `git reset`, may unstage edits.
  const takesStaged = edits.staged || follows(site, "other");
  const changed = new Set([...(edits.unstaged ? edited : []), ...(takesStaged ? staged : [])]);
  const names = madeByHand(site, [...changed].sort(), found.edited);
  const replaced = edits.source ? replacedBy(site, edits.source, pathspecs, found) : [];
  const taken = [...names, ...replaced];
  const files = taken.length > 0 ? { paths: taken, change: "overwritten" as const } : undefined;
  if (!isShown) return { losses: [], files };

  const losses = [
    ...lossOfFiles(site, "Discards your edits to", "file", names, unknown !== undefined),
    ...lossOfFiles(site, "Overwrites", "untracked file", replaced, false),
  ];
  const areLiteral =
    pathspecs.length > 0 && pathspecs.every(({ kind, text }) => kind === "literal" && !isPattern(text));
  const isNamedFile = (path: string) => areLiteral && paths.includes(path) && probe.stat(path)?.isFile();
  // A copy holds the working file, and not another version in the index.
  const losesTwoVersions = (path: string) => takesStaged && staged.includes(path) && edited.includes(path);
  const isSmall = taken.every((path) => isNamedFile(path) && !losesTwoVersions(path));
  return { losses, taken, files, isSmall };
}
