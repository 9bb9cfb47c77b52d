import type { Word } from "../syntax/shell/word.ts";

// What a git command throws away, in terms that a look-up can check against the repository.

/** Uncommitted changes to tracked files. */
export interface Edits {
  readonly of: "edits";
  readonly staged: boolean;
  readonly unstaged: boolean;
  /** None for the whole working tree. */
  readonly pathspecs: readonly Word[];
  /** The commit whose files come in. They also replace untracked files of the same names. */
  readonly source?: Word | undefined;
  readonly submodules?: boolean;
  /** It holds only if a name is, or is not, a commit: `git checkout docs` may mean a branch or a folder. */
  readonly onlyIf?: { readonly name: string; readonly isCommit: boolean };
  /** The edits are undone by applying their diff in reverse. */
  readonly isReversed?: boolean;
  /** It gives up a merge or its kin, and does nothing unless one is under way. */
  readonly givesUp?: boolean;
}

/** What `git clean` deletes when it is given these arguments. */
export interface Untracked {
  readonly of: "untracked";
  readonly options: readonly Word[];
  readonly pathspecs: readonly Word[];
}

/** A linked worktree or a submodule's folder, with all that is in it. */
export interface Checkout {
  readonly of: "checkout";
  readonly folder: Word;
  /** Git stops unless the only unsaved files are ignored ones. */
  readonly onlyIgnored?: boolean;
}

/** The commits that only these branches hold. */
export interface Branches {
  readonly of: "branches";
  /** None for the current one. */
  readonly names: readonly Word[];
  /** Where they are put. Undefined if they are deleted, or put on a commit that is yet to be fetched. */
  readonly place?: Word | undefined;
}

export interface Tags {
  readonly of: "tags";
  readonly names: readonly Word[];
}

export interface Stashes {
  readonly of: "stashes";
  readonly which: Word | "all";
}

/** One refspec of a push. An empty source deletes. */
export interface RefUpdate {
  readonly source: string;
  readonly destination: string;
  readonly isForced: boolean;
}

/** The commits that a push takes off a remote's branches. */
export interface Pushed {
  readonly of: "remote";
  /** Undefined for the current branch's own. */
  readonly remote: string | undefined;
  readonly updates: readonly RefUpdate[] | "branches" | "mirror";
  /** The line names no refspec, so `push.default` decides. */
  readonly isDefault?: boolean;
}

export type Work = Edits | Untracked | Checkout | Branches | Tags | Stashes | Pushed;
