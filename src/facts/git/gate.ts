import type { Analysis } from "../../model/analysis.ts";
import type { Finding } from "../../model/finding.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import { isLocal } from "../inquiry.ts";

/** A git command that the rules let pass, but that may lose edits or commits in this repository. */
function mayLoseWork({ program, args }: Invocation): boolean {
  if (program !== "git") return false;
  const has = (pattern: RegExp) => args.some(({ text }) => pattern.test(text));
  if (has(/^(?:checkout|update-ref)$/)) return true;
  return has(/^(?:branch|switch|worktree|fetch|pull|apply)$/) && has(/^(?:-[a-z]?[fBCMR]|--force|--reverse|\+)/);
}

export const needsGit = ({ invocations }: Analysis, findings: readonly Finding[]): boolean =>
  findings.some(({ rule }) => rule.startsWith("git.")) || invocations.filter(isLocal).some(mayLoseWork);
