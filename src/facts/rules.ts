import type { Finding } from "../model/finding.ts";
import type { RuleInfo } from "../model/rule.ts";

// What they flag depends on the disk, so no line alone is an example.
const factRule = (id: string, verdict: RuleInfo["verdict"], reason: string, advice?: string): RuleInfo => ({
  id,
  verdict,
  reason,
  advice,
  matches: [],
});

const SAVE_SECRETS = "Make a copy in a safe place first.";
const MOVE_ASIDE = "To keep what is there, move it aside instead.";

/** The findings that only a look-up can make. */
export const FACT_RULES = {
  unsavedEdits: factRule(
    "delete.unsaved-edits",
    "ask",
    "Deletes uncommitted edits with a folder or a glob.",
    "Commit or stash them first.",
  ),
  overwritesEdits: factRule(
    "write.unsaved-edits",
    "ask",
    "Overwrites uncommitted edits with other files.",
    "Commit or stash them first.",
  ),
  deletesSecrets: factRule("delete.secrets", "ask", "Deletes the only copy of secrets or state.", SAVE_SECRETS),
  overwritesSecrets: factRule("write.secrets", "ask", "Overwrites the only copy of secrets or state.", SAVE_SECRETS),
  deletesOnlyCopy: factRule("delete.only-copy", "ask", "Deletes files of which no copy can be kept.", MOVE_ASIDE),
  overwritesOnlyCopy: factRule("write.only-copy", "ask", "Overwrites files of which no copy can be kept.", MOVE_ASIDE),
  unpushedCommits: factRule(
    "delete.unpushed-commits",
    "ask",
    "Deletes a repository that holds unpushed commits.",
    "Push first to keep that work.",
  ),
  checkoutEdited: factRule(
    "git.checkout-edited",
    "ask",
    "Checks out a path that holds edits, not a branch.",
    "That name is a path here, not a branch.",
  ),
  reversedDiff: factRule(
    "git.reversed-diff",
    "ask",
    "Undoes your edits by applying their diff in reverse.",
    "Stash them instead, and they can be brought back.",
  ),
  orphanedCommits: factRule(
    "git.orphaned-commits",
    "ask",
    "Leaves commits that no branch, tag or remote has.",
    "Put another branch there first.",
  ),
  gitOnlyCopy: factRule(
    "git.only-copy",
    "ask",
    "Discards work of which no copy can be kept.",
    "Save it elsewhere first.",
  ),
  secretRead: factRule(
    "secrets.read",
    "ask",
    "Shows a private key or credentials to the agent's model.",
    "A program can use them without printing them.",
  ),
  mountedDisk: factRule(
    "disk.mounted",
    "block",
    "Overwrites a disk that is mounted or used for swap.",
    "Check the device with lsblk. If it is the right one, unmount it first.",
  ),
  unchecked: factRule(
    "input.unchecked",
    "ask",
    "Could not check what the line would lose.",
    "This is a fault in secondlook. Check the line yourself.",
  ),
  riskyScript: factRule("script.risky-command", "ask", "Runs a script that holds a destructive command."),
};

/** What a look-up tells the policy about a finding. */
export interface FactFinding extends Finding {
  /** No rule made it: it rests on what a look-up found. */
  readonly isFromLookUp?: boolean;
  /** A look-up found nothing to lose, though that may change before the command runs. */
  readonly isNoneSoFar?: boolean;
  /** The rule that a script breaks. */
  readonly cause?: string;
  /** The files and folders whose content git discards, as absolute paths. */
  readonly lost?: readonly string[];
}

export const findingFor = ({ id, verdict, reason, advice }: RuleInfo, own: Partial<FactFinding>): FactFinding => ({
  rule: id,
  verdict,
  reason,
  advice,
  isFromLookUp: true,
  ...own,
});

/** For a look-up that has thrown. If that ended the handler, the line could run unchecked, flagged or not. */
export const withFailure = (findings: readonly Finding[]): Finding[] => [
  ...findings,
  findingFor(FACT_RULES.unchecked, {}),
];
