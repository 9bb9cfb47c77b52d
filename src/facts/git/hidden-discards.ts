import { from } from "../../base/paths.ts";
import type { Finding } from "../../model/finding.ts";
import type { RuleInfo } from "../../model/rule.ts";
import { gitCommands } from "../../programs/git/commands.ts";
import { readCall } from "../../syntax/command.ts";
import type { Invocation } from "../../syntax/shell/invocation.ts";
import type { Inquiry } from "../inquiry.ts";
import { describe, type Loss } from "../loss.ts";
import { FACT_RULES, findingFor } from "../rules.ts";
import { lostEdits } from "./lost-files.ts";
import { siteFor } from "./site.ts";

// Commands that are harmless by their spelling, and may still discard edits.

const { git, checkout } = gitCommands();
const UNSTAGED = { staged: false, unstaged: true };

const report = (rule: RuleInfo, invocation: Invocation, losses: readonly Loss[]) =>
  losses.map((loss) => findingFor(rule, { ...describe(loss), invocation, lost: loss.paths }));

/** `git checkout docs` is no change of branch if only a path has that name. */
export function findPathCheckout(invocation: Invocation, inquiry: Inquiry): Finding[] {
  const site = siteFor(checkout, invocation, inquiry);
  const [word] = site?.call.operands ?? [];
  if (!site || !word || site.call.flags.all.some(({ spelling }) => !/^(?:q|quiet)$/.test(spelling))) return [];
  const { probe, cwd, call } = site;
  if (call.afterDashes || !probe.stat(from(cwd, word.text))) return [];
  const losses = lostEdits(site, UNSTAGED, [word]);
  const refs = ["heads", "tags", "remotes/*"].map((kind) => `refs/${kind}/${word.text}`);
  const isPath = losses.length > 0 && probe.git(cwd, ["for-each-ref", ...refs]) === "";
  return isPath ? report(FACT_RULES.checkoutEdited, invocation, losses) : [];
}

/** `git diff | git apply -R`. A diff of commits or of the index can be made again. */
export function findReversedDiff(invocation: Invocation, inquiry: Inquiry): Finding[] {
  const site = siteFor(git.sub("apply", "R|reverse"), invocation, inquiry);
  const producer = invocation.stdin?.producer === "git" && site?.earlier.at(-1);
  const diff = producer && readCall(git.sub("diff"), producer);
  if (!site || !diff || diff.flags.has("cached", "staged")) return [];
  if (!site.call.flags.has("reverse") || site.call.flags.has("check", "cached", "stat", "numstat")) return [];
  const paths = diff.afterDashes ?? diff.operands.filter(({ text }) => text !== "HEAD");
  return report(FACT_RULES.reversedDiff, invocation, lostEdits(site, UNSTAGED, paths.length > 0 ? paths : undefined));
}
