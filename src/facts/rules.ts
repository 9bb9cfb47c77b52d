import type { Finding } from "../engine/finding.ts";
import type { RuleInfo } from "../rules/rule.ts";

// What they flag depends on the disk, so no line alone is an example.
const factRule = (id: string, verdict: RuleInfo["verdict"], reason: string, advice: string): RuleInfo => ({
  id,
  verdict,
  reason,
  advice,
  matches: [],
});

/** The findings that only a look-up can make. */
export const FACT_RULES = {
  unsavedEdits: factRule(
    "delete.unsaved-edits",
    "ask",
    "Deletes a folder that holds uncommitted edits.",
    "Commit or stash them first.",
  ),
  unpushedCommits: factRule(
    "delete.unpushed-commits",
    "ask",
    "Deletes a repository that holds unpushed commits.",
    "Push them first.",
  ),
  checkoutEdited: factRule(
    "git.checkout-edited",
    "ask",
    "Checks out a path that holds edits, not a branch.",
    "That name is a path here, not a branch.",
  ),
  mountedDisk: factRule(
    "disk.mounted",
    "block",
    "Overwrites a disk that is mounted or used for swap.",
    "Check the device with lsblk. If it is the right one, unmount it first.",
  ),
  riskyScript: factRule(
    "script.risky-command",
    "ask",
    "Runs a script that holds a destructive command.",
    "Read the script first.",
  ),
};

export interface ScriptFinding extends Finding {
  /** The rule that the script breaks. */
  readonly cause?: string;
}

export const findingFor = ({ id, verdict, reason, advice }: RuleInfo, own: Partial<Finding>): Finding => ({
  rule: id,
  verdict,
  reason,
  advice,
  ...own,
});
