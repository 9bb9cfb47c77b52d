import { foldersUpFrom, from } from "../../base/paths.ts";
import { type Probe, textOf } from "../probe.ts";

export interface Repository {
  /** The top of the working tree. */
  readonly root: string;
  /** Holds HEAD and the index. */
  readonly gitFolder: string;
  /** Holds refs and objects. It differs from `gitFolder` in a linked worktree. */
  readonly commonFolder: string;
}

const MAX_PACKED_BYTES = 2 ** 20;

const readLine = (probe: Probe, path: string) => textOf(probe, path, 4096).trimEnd();

/** The repository whose working tree starts at `root`. */
export function repositoryAt(probe: Probe, root: string): Repository | undefined {
  const dotGit = from(root, ".git");
  if (!probe.stat(dotGit)) return undefined;
  const pointer = readLine(probe, dotGit);
  const gitFolder = pointer.startsWith("gitdir: ") ? from(root, pointer.slice("gitdir: ".length)) : dotGit;
  if (!probe.stat(`${gitFolder}/HEAD`)) return undefined;
  const common = readLine(probe, `${gitFolder}/commondir`);
  return { root, gitFolder, commonFolder: common ? from(gitFolder, common) : gitFolder };
}

/** The bare repository at `root`, unless it is a clone: that keeps no record of what its remote has. */
export function bareOriginAt(probe: Probe, root: string): Repository | undefined {
  const config = textOf(probe, `${root}/config`);
  const isBare = /\bbare ?= ?true/.test(config);
  const isClone = config.includes("[remote ") && !config.includes(":refs/remotes/");
  return isBare && !isClone ? { root, gitFolder: root, commonFolder: root } : undefined;
}

/** The nearest repository that holds a real path. */
export function repositoryAround(probe: Probe, path: string): Repository | undefined {
  for (const folder of foldersUpFrom(path)) {
    const repository = repositoryAt(probe, folder);
    if (repository) return repository;
  }
  return undefined;
}

export function currentBranch(probe: Probe, { gitFolder }: Repository): string | undefined {
  const head = readLine(probe, `${gitFolder}/HEAD`);
  // Where refs are kept in a reftable, this file names a branch that cannot exist.
  return /^ref: refs\/heads\/([^.].*)/.exec(head)?.[1];
}

const STOPPED_AT = ["MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "REBASE_HEAD"];
// Git may leave REBASE_HEAD behind when a rebase has ended.
const UNDER_WAY = [...STOPPED_AT.slice(0, -1), "rebase-merge", "rebase-apply", "sequencer", "index.lock"];

/** A merge or its kin has stopped halfway. Git then refuses to stash, to switch, and to reset with --keep. */
export const isInterrupted = (probe: Probe, { gitFolder }: Repository): boolean =>
  UNDER_WAY.some((name) => probe.stat(`${gitFolder}/${name}`));

/** The tree that git made for the merge under way, conflict markers and all. `git stash pop` may have replaced it since. */
export function automaticMerge(probe: Probe, { gitFolder }: Repository): string | undefined {
  const timeOf = (name: string) => probe.stat(`${gitFolder}/${name}`)?.mtimeMs ?? Number.NaN;
  return STOPPED_AT.some((name) => timeOf("AUTO_MERGE") <= timeOf(name)) ? "AUTO_MERGE" : undefined;
}

/** False only if the ref is surely absent, which spares starting git. */
export function mayHaveRef(probe: Probe, { commonFolder }: Repository, ref: string): boolean {
  if (probe.stat(`${commonFolder}/${ref}`) || probe.stat(`${commonFolder}/reftable`)) return true;
  const packed = probe.read(`${commonFolder}/packed-refs`, MAX_PACKED_BYTES);
  return packed !== undefined && (packed.length === MAX_PACKED_BYTES || packed.includes(` ${ref}\n`));
}
