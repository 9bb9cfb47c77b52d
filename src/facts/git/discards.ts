import { from } from "../../base/paths.ts";
import type { Finding } from "../../model/finding.ts";
import { gitCommands } from "../../programs/git/commands.ts";
import { checkedOutPaths } from "../../programs/git/worktree.ts";
import { type Command, readCall } from "../../syntax/command.ts";
import type { Inquiry, LookUp } from "../inquiry.ts";
import { type Loss, sharpen } from "../loss.ts";
import { inTime } from "../probe.ts";
import { findPathCheckout, findReversedDiff } from "./hidden-discards.ts";
import { lostByReset, lostOnRemote, lostStashes, lostWithBranches } from "./lost-commits.ts";
import { lostEdits, lostUntracked } from "./lost-files.ts";
import { findOrphans } from "./moved-refs.ts";
import { repositoryAt } from "./repository.ts";
import { type Site, siteFor } from "./site.ts";
import { withoutUseless } from "./suggestions.ts";

const { git, reset, checkout, restore, rm, clean, branch, push } = gitCommands();
const ALL = { staged: true, unstaged: true };

function byReset(site: Site): Loss[] {
  // The edits may take all the time that is left.
  const commits = lostByReset(site);
  return [...lostEdits(site, { staged: true, unstaged: site.call.flags.has("hard") }), ...commits];
}

/** From a commit it overwrites the index too; from the index, only the working files. */
function byCheckout(site: Site): Loss[] {
  const { operands, afterDashes } = site.call;
  const startsWithPath = !afterDashes && operands[0] && site.probe.stat(from(site.cwd, operands[0].text));
  const paths = startsWithPath ? operands : checkedOutPaths(site.call);
  return lostEdits(site, { staged: operands.length > paths.length, unstaged: true }, paths);
}

function byForcedSwitch(site: Site): Loss[] {
  const call = readCall(checkout, site.call.invocation);
  return call && checkedOutPaths(call).length > 0 ? byCheckout({ ...site, call }) : lostEdits(site, ALL);
}

/** A linked worktree or a submodule, by its folder. */
function byOtherCheckout(site: Site): Loss[] {
  const [word] = site.call.operands;
  const root = word?.kind === "literal" && site.probe.realPath(from(site.cwd, word.text));
  const repository = root && repositoryAt(site.probe, root);
  return repository ? lostEdits({ ...site, repository }, ALL) : [];
}

/** For each rule: how to read its command, and what that command loses. */
const LOSSES: Record<string, [Command, (site: Site) => Loss[]]> = {
  "git.reset-hard": [reset, byReset],
  "git.checkout-paths": [checkout, byCheckout],
  "git.switch-force": [git.sub("checkout|switch"), byForcedSwitch],
  "git.restore": [
    restore,
    (site) => lostEdits(site, { staged: site.call.flags.has("staged"), unstaged: true }, site.call.operands),
  ],
  "git.rm-force": [rm, (site) => lostEdits(site, ALL, site.call.operands)],
  "git.worktree-force": [git.sub("worktree|submodule remove|deinit|update"), byOtherCheckout],
  "git.clean-force": [clean, lostUntracked],
  "git.stash-drop": [git.sub("stash drop|clear"), lostStashes],
  "git.branch-force-delete": [branch, lostWithBranches],
  "git.push-force": [push, lostOnRemote],
  "git.push-delete": [push, lostOnRemote],
  "git.push-mirror": [push, lostOnRemote],
};

function sharpened(finding: Finding, inquiry: Inquiry): Finding {
  const [command, lost] = LOSSES[finding.rule] ?? [];
  const site = command && siteFor(command, finding.invocation, inquiry);
  return sharpen(withoutUseless(finding, inquiry.analysis.line, site), site && lost ? lost(site) : []);
}

export const lookUp: LookUp = (findings, inquiry) => {
  const { analysis, probe } = inquiry;
  const flagged = new Set(findings.map(({ invocation }) => invocation));
  // These raise the verdict, so they get their time before the findings that only gain words.
  const raised = inTime(probe, analysis.invocations, (invocation) => [
    ...(flagged.has(invocation) ? [] : findPathCheckout(invocation, inquiry)),
    ...findReversedDiff(invocation, inquiry),
    ...findOrphans(invocation, inquiry),
  ]);
  return [...findings.map((finding) => sharpened(finding, inquiry)), ...raised];
};
