// What checkpoints ask git.

import { from, parentOf } from "../../base/paths.ts";
import { linesOf } from "../../facts/git/output.ts";
import type { Repository } from "../../facts/git/repository.ts";
import { withoutFilters } from "../../facts/git/settings.ts";
import { type Probe, textOf } from "../../facts/probe.ts";
import type { Caller } from "../../model/caller.ts";

export type Standing = "edited" | "untracked" | "ignored";

/** A file that git could not bring back, or a folder of them. */
export interface Unsaved {
  readonly path: string;
  readonly standing: Standing;
  readonly isFolder: boolean;
}

export interface GitAccess extends Pick<Caller, "places" | "env"> {
  readonly probe: Probe;
}

const STATUS = "status --porcelain -z --no-renames --ignore-submodules=all --untracked-files=normal --ignored=matching";
const [MOST_RECORDS, MOST_OF_ONE_FOLDER] = [20_000, 3000];

/** Reading the settings' files is quicker than starting git to list them, and most define no filter. */
function safeOptions({ probe, places, env }: GitAccess, repository: Repository): string[] | undefined {
  const files = [
    ...[`${places.systemRoot}/etc/gitconfig`, `${places.home}/.gitconfig`, `${places.configHome}/git/config`],
    ...[`${repository.commonFolder}/config`, `${repository.gitFolder}/config.worktree`, env.GIT_CONFIG_GLOBAL ?? ""],
  ];
  const mayDefineFilter = (file: string) =>
    (probe.stat(file)?.size ?? 0) > 100_000 || (probe.stat(file) && /filter|include/i.test(textOf(probe, file)));
  return files.some(mayDefineFilter) ? withoutFilters(probe, repository) : [];
}

/** Under `dir/*` git names every file in `dir`. They must not use up the room of those that come after them. */
function recordsIn(output: string): string[] {
  const records: string[] = [];
  let [folder, inFolder] = ["", 0];
  for (let at = 0, end = output.indexOf("\0"); end >= 0; at = end + 1, end = output.indexOf("\0", at)) {
    const isFull = inFolder >= MOST_OF_ONE_FOLDER && folder.startsWith("!");
    if (isFull && output.startsWith(folder, at) && output.indexOf("/", at + folder.length) >= end - 1) continue;
    const record = output.slice(at, end);
    const above = `${parentOf(record.slice(0, -1))}/`;
    [folder, inFolder] = [above, above === folder ? inFolder + 1 : 1];
    if (records.push(record) === MOST_RECORDS) break;
  }
  return records;
}

/** Undefined if git gave no answer. */
export function unsavedIn(access: GitAccess, repository: Repository): Unsaved[] | undefined {
  const safely = safeOptions(access, repository);
  const output =
    safely && access.probe.git(repository.root, [...safely, "-c", "core.fileMode=false", ...STATUS.split(" ")]);
  if (output === undefined) return undefined;
  return recordsIn(output).map((record) => {
    const standing = ({ "?": "untracked", "!": "ignored" } as const)[record.charAt(0)] ?? "edited";
    const isFolder = record.endsWith("/");
    return { path: from(repository.root, record.slice(3, isFolder ? -1 : undefined)), standing, isFolder };
  });
}

/** The tracked files that git has been told not to look at. People keep their own settings in those. */
export function markedIn(probe: Probe, { root }: Repository): string[] {
  const marked = (probe.git(root, ["ls-files", "-z", "-v"]) ?? "").matchAll(/(?:^|\0)[Sa-z] ([^\0]*)/g);
  return Array.from(marked, ([, name = ""]) => from(root, name));
}

export function submodulesOf(probe: Probe, { root }: Repository): string[] {
  const settings = textOf(probe, from(root, ".gitmodules"));
  const names = Array.from(settings.matchAll(/^\s*path\s*=\s*"?(.*?)"?\s*$/gm), ([, name = ""]) => name);
  return names.filter((name) => !/^\/|\.\./.test(name)).map((name) => from(root, name));
}

/** Those of some files whose content a commit or a stash has taken in since a moment. */
export function committedSince(probe: Probe, { root }: Repository, time: number, files: readonly string[]): string[] {
  if (files.length === 0) return [];
  const since = `--since=@${Math.floor(time / 1000) - 1}`;
  const log = probe.git(root, [
    "log",
    // Agents keep checkpoints of their own under other refs, where nobody would look for a file.
    ...["--branches", "--tags", "--remotes", "--ignore-missing", "HEAD", "refs/stash"],
    since,
    "--format=",
    "--raw",
    "--no-abbrev",
    "--no-renames",
    "-m",
    "--root",
    "--no-show-signature",
    "--",
  ]);
  if (!log) return [];
  const saved = new Set(Array.from(log.matchAll(/^:\d+ \d+ \w+ (\w+)/gm), ([, id]) => id));
  const ids = linesOf(probe.git(root, ["hash-object", "--no-filters", "--", ...files]));
  return files.filter((_, at) => saved.has(ids[at]));
}
