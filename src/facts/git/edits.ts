import type { Listed } from "../loss.ts";
import type { Probe } from "../probe.ts";
import type { Unknown } from "../unknown.ts";
import { findUnsavedFiles } from "./files.ts";
import type { Repository } from "./repository.ts";

/** Which edits a command throws away. */
export interface Scope {
  /** Absolute paths of files and folders. */
  readonly paths: readonly string[];
  readonly unstaged: boolean;
  readonly staged: boolean;
  readonly submodules?: boolean;
}

export interface Edits extends Listed {
  readonly unknown: Unknown | undefined;
}

/** Tracked files whose content is in no commit, as absolute paths. */
export function findEdits(probe: Probe, repository: Repository, scope: Scope): Edits {
  const paths = scope.staged || scope.unstaged ? scope.paths : [];
  const reach = { onlyTracked: true, skipsSubmodules: !scope.submodules };
  const { found, unknown } = findUnsavedFiles(probe, repository, paths, reach);
  const names = new Set([...(scope.unstaged ? found.edited : []), ...(scope.staged ? found.staged : [])]);
  return { names: [...names].sort(), isPartial: unknown !== undefined, unknown };
}
