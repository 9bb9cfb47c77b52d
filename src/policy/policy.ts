import type { Profile } from "../model/caller.ts";
import type { Finding } from "../model/finding.ts";
import type { Problem } from "./problem.ts";
import { isLooser } from "./profiles.ts";
import type { PolicyScope, Settings } from "./schema/settings.ts";

export interface PolicyFile {
  readonly scope: PolicyScope;
  readonly path: string;
}

/** What one file says about rules and paths. */
export interface Layer extends PolicyFile, Pick<Settings, "rules" | "protect" | "custom" | "exception"> {
  /** False for a project's file, a user's under a lock, and any file with a mistake. */
  readonly mayLoosen: boolean;
}

/** The system's, the user's and the project's files, merged. Spread it to adjust it: `{ ...policy, deny }`. */
export interface Policy {
  readonly profile: Profile;
  readonly locked: boolean;
  readonly observe: boolean;
  readonly audit: boolean;
  /** Keep copies of the files that a line would take. */
  readonly undo: boolean;
  /** Mirror the project's unsaved work before a line that may do more than is foreseen. It needs `undo` too. */
  readonly checkpoints: boolean;
  readonly killSwitch: boolean;
  /** Each entry is a program and perhaps some of its words: `sudo`, `git push`. */
  readonly deny: readonly string[];
  /** Undefined when the mode is off. An empty list blocks everything. */
  readonly allowOnly: readonly string[] | undefined;
  /** An absolute path. */
  readonly sandbox: string | undefined;
  readonly readOnlyExtra: readonly string[];
  /** Patterns for the names of clusters, profiles, databases and machines, in which `*` is any text. */
  readonly targets: { readonly production: readonly string[]; readonly disposable: readonly string[] };
  /** The command lines of the custom handlers. */
  readonly handlers: readonly string[];
  /** "broken" when a mistake hides the table: the default model may then be one that its author did not want. */
  readonly judge: NonNullable<Settings["judge"]> | "broken" | undefined;
  readonly mcp?: Settings["mcp"];
  /** In the order they apply. */
  readonly layers: readonly Layer[];
  /** Tries the regexes of `example-hook-rules.conf`, if there is one. */
  readonly matchPatterns?: (line: string) => Finding[];
  readonly problems: readonly Problem[];
}

export const DEFAULT_POLICY: Policy = {
  profile: "default",
  locked: false,
  observe: false,
  audit: true,
  undo: true,
  checkpoints: true,
  killSwitch: false,
  deny: [],
  allowOnly: undefined,
  sandbox: undefined,
  readOnlyExtra: [],
  targets: { production: [], disposable: [] },
  handlers: [],
  judge: undefined,
  mcp: undefined,
  layers: [],
  problems: [],
};

/** `--profile` replaces the policy's profile, though under a lock only with a tighter one. */
export const withProfile = (policy: Policy, profile: Profile | undefined): Policy =>
  !profile || (policy.locked && isLooser(profile, policy.profile)) ? policy : { ...policy, profile };
